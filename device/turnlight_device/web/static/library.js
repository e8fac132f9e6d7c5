// Prepare: the library, the fights on the shelf, and the demos.

import { api, query } from "./api.js";
import { backupSection } from "./backups.js";
import { bestiarySection } from "./bestiary.js";
import { button, confirmed, item, menu, section, toast } from "./controls.js";
import { fill, h } from "./dom.js";
import { FIGHT_REPORTS, openReports } from "./downloads.js";
import { editor, keptDraft } from "./editor.js";
import { longList } from "./long_list.js";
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
    else {
      const [focused, unfolded] = [document.activeElement, node.querySelector("details[open]")];
      fill(node, h("div.column", shelves(library, edit, Boolean(unfolded))));
      if (focused.isConnected) focused.focus();
    }
  }

  window.addEventListener("hashchange", () => (drawn = null));
  return { node, update };
}

function shelves(library, edit, unfolded) {
  const { encounters, problems, fights, systems, replaced, monsters } = library;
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
      ...Object.entries(systems).map(([system, blurb]) =>
        choice(system, blurb, { system, campaign: campaign ? "" : undefined }),
      ),
    ]);
  };
  const open = (name) => async () => {
    const encounter = await api(query("encounter", { name }));
    await edit({ was: name, encounter, opened: structuredClone(encounter) });
  };
  const copy = (demo) => async () => edit({ encounter: await api(query("encounter", { demo })) });
  const discard = (name) => async () => {
    if (await confirmed(`Delete ${name}?`, "Its file is removed for good.", "Delete"))
      await send("encounter/delete", { name });
  };
  const facts = ({ copy, date, reached, campaign, system }) =>
    [copy && "other copy", date, reached, campaign || system].filter(Boolean).join(" · ");
  const erase = ({ id, uid, name }) => {
    const work = async (event) => {
      const warning = "Undo can't bring it back, and wounds that no review has carried over go with it.";
      if (!(await confirmed(`Delete ${name}?`, warning, "Delete"))) return;
      await send("fight/delete", { fight: id, uid });
      event.target.closest("dialog").close();
    };
    return button("Delete this fight", work, "danger");
  };
  const shelf = (fight) =>
    item(
      fight.name,
      facts(fight),
      () => openReports(fight.name, FIGHT_REPORTS, fight.id, erase(fight)),
      button(fight.over ? "Open" : "Resume", () => start({ resume: fight.id })),
    );
  const fightList = (what, some) =>
    longList(what, some, (fight) => `${fight.name} ${facts(fight)}`, shelf);
  const [paused, past] = [
    fights.filter((fight) => !fight.over),
    fights.filter((fight) => fight.over).sort((one, other) => other.started - one.started),
  ];
  const broken = Object.entries(problems).map(([name, why]) =>
    item(name, why, null, button("Delete", discard(name))),
  );
  return [
    section(
      "Encounters",
      longList("encounters", encounters, String, (name) =>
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
          "Write one here, or upload a roster, a bestiary, an Improved Initiative export or an Obsidian note.",
        ),
      h("div.actions", uploader(systems), button("New encounter", fresh, "primary")),
    ),
    paused.length > 0 && section("Paused", fightList("paused fights", paused)),
    bestiarySection(monsters),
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
    past.length > 0 &&
      h(
        "details.part",
        { open: unfolded },
        h("summary", "Past fights"),
        h("div.list", fightList("past fights", past)),
      ),
    backupSection(replaced),
  ];
}
