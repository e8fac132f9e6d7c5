// Prepare: the library, the fights on the shelf, and the demos.

import { api, query } from "./api.js";
import { button, confirmed, item, menu, section, toast } from "./controls.js";
import { fill, h } from "./dom.js";
import { backupSection, FIGHT_REPORTS, openReports } from "./downloads.js";
import { editor, keptDraft } from "./editor.js";
import { send, start, store } from "./store.js";
import { uploader } from "./upload.js";

export function libraryPane() {
  const node = h("section.pane.prepare");
  let drawn;
  let editing = false;

  async function edit(draft) {
    editing = true;
    const leave = () => {
      editing = false;
      drawn = null;
      return update();
    };
    fill(node, await editor(draft, leave));
  }

  async function update() {
    const now = `${store.revision} ${store.fight?.id} ${store.fight?.over}`;
    if (editing || now === drawn) return;
    drawn = now;
    let library;
    try {
      library = await api("library");
    } catch (error) {
      drawn = null;
      return toast(error.message, true);
    }
    if (editing || drawn !== now) return;
    const draft = keptDraft();
    if (draft) edit(draft);
    else fill(node, h("div.column", shelves(library, edit)));
  }

  window.addEventListener("hashchange", () => (drawn = null));
  return { node, update };
}

function shelves({ encounters, problems, fights, systems }, edit) {
  const fresh = async () => {
    const { campaign } = await api("campaign");
    const choice = (text, hint, heading) => {
      const begin = () => edit({ encounter: { name: "", ...heading, combatant: [] } });
      return [h("span.words", h("bdi", text), h("small", hint)), begin, "option"];
    };
    menu("Which rules?", [
      campaign &&
        choice(campaign.name, "With its party", {
          system: campaign.system,
          campaign: campaign.name,
        }),
      ...Object.entries(systems).map(([system, blurb]) => choice(system, blurb, { system })),
    ]);
  };
  const open = (name) => async () =>
    edit({ was: name, encounter: await api(query("encounter", { name })) });
  const copy = (demo) => async () => edit({ encounter: await api(query("encounter", { demo })) });
  const discard = (name) => async () => {
    if (await confirmed(`Delete ${name}?`, "Its file is removed for good.", "Delete"))
      await send("encounter/delete", { name });
  };
  const shelf = (fight) =>
    item(
      fight.name,
      fight.system,
      () => openReports(fight.name, FIGHT_REPORTS, fight.id),
      button(fight.over ? "Open" : "Resume", () => start({ resume: fight.id })),
    );
  const [paused, past] = [
    fights.filter((fight) => !fight.over),
    fights.filter((fight) => fight.over),
  ];
  const broken = Object.entries(problems).map(([name, why]) =>
    item(name, why, null, button("Delete", discard(name))),
  );
  return [
    section(
      "Encounters",
      encounters.map((name) =>
        item(
          name,
          "",
          open(name),
          button("Start", () => start({ name }), "call"),
        ),
      ),
      !encounters.length &&
        h(
          "p.dim",
          "Write one here, or upload a roster, a spreadsheet, an Improved Initiative export or an Obsidian note.",
        ),
      h("div.actions", uploader(systems), button("New encounter", fresh, "primary")),
    ),
    paused.length > 0 && section("Paused", paused.map(shelf)),
    broken.length > 0 && section("Files that won't open", broken),
    section(
      "Demos",
      Object.entries(systems).map(([demo, blurb]) =>
        item(
          demo,
          blurb,
          copy(demo),
          button("Start", () => start({ demo })),
        ),
      ),
    ),
    past.length > 0 && h("details.part", h("summary", "Past fights"), past.map(shelf)),
    backupSection(),
  ];
}
