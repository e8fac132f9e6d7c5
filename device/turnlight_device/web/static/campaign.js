// The campaign: reviews that wait, the party, rest and the monsters.

import { api } from "./api.js";
import { button, confirmed, drawer, item, line, menu, section, select, toast } from "./controls.js";
import { fill, h, when } from "./dom.js";
import { openReports, PARTY_REPORTS } from "./downloads.js";
import { LEVEL, PACE, TIMER } from "./editor.js";
import { describe, entryFields } from "./entries.js";
import { formDrawer } from "./forms.js";
import { longList } from "./long_list.js";
import { reviewForm } from "./review.js";
import { formsOf, send, store } from "./store.js";
import { importer } from "./upload.js";

const RESTS = ["10 minutes", "1 hour", "8 hours", "1 day", "1 week"];
const NOT_OF_A_MEMBER = ["side", "count", "mob", "hidden", "surprised"];

export function campaignPane() {
  const node = h("section.pane.campaign");
  const boxes = new Map(); // Kept across redraws, so that names can be typed one after another.
  const forms = new Map(); // So is a review, with what the GM has ticked, while it stays the same.
  let drawn;

  function formFor(review) {
    const key = JSON.stringify(review);
    if (!forms.has(key)) forms.set(key, reviewForm(review));
    return forms.get(key);
  }

  async function update() {
    const decided = store.fight?.over || store.fight?.winner;
    const now = `${store.revision} ${store.fight?.id} ${decided && store.fight.frame}`;
    if (now === drawn) return;
    drawn = now;
    try {
      const [overview, reviews] = await Promise.all([api("campaign"), api("campaign/reviews")]);
      if (drawn !== now) return;
      const focused = document.activeElement;
      fill(node, h("div.column", reviews.map(formFor), parts(overview, boxes)));
      if (focused.isConnected) focused.focus();
    } catch (error) {
      drawn = null;
      toast(error.message, true);
    }
  }

  window.addEventListener("hashchange", () => (drawn = null));
  return { node, update };
}

function parts({ all, problems, campaign }, boxes) {
  const faults = problems.map((why) => h("p.problem", why));
  if (!campaign) {
    return section(
      "Campaign",
      h(
        "p.dim",
        "A campaign keeps a party and its wounds from fight to fight, with the monsters that it may meet.",
      ),
      faults,
      all.map(([name, system]) =>
        item(
          name,
          system,
          null,
          button("Play", () => send("campaign/choose", { campaign: name }), "call"),
        ),
      ),
      h("div.actions", keeper(), button("New campaign", create, "primary")),
    );
  }
  const ask = (path, fields) => send(`campaign/${path}`, { campaign: campaign.name, ...fields });
  const member = ({ entry, health, tags, absent, dead }) => {
    const facts = [
      health,
      entry.seat ? `seat ${entry.seat}` : "console",
      entry.dice === "real" && "real dice",
      ...tags,
    ];
    const flip = () =>
      ask("change", { kind: "party", name: entry.name, changes: { absent: absent ? null : true } });
    const here = button(absent ? "Absent" : "Here", flip, `attend${when(absent, "quiet")}`, {
      "aria-label": `${entry.name} is ${absent ? "absent" : "here"}`,
    });
    return item(
      entry.name,
      facts.filter(Boolean).join(" · "),
      () => edit("party", entry),
      !dead && here,
    );
  };

  async function fieldsFor(kind) {
    const fields = await entryFields(campaign.system);
    return fields.filter((field) => kind !== "party" || !NOT_OF_A_MEMBER.includes(field.name));
  }

  async function edit(kind, entry) {
    const { name } = entry;
    const remove = async () => {
      if (!(await confirmed(`Remove ${name}?`, "The sheet is deleted.", "Remove"))) return;
      await ask("change", { kind, name, changes: null });
      dialog.close();
    };
    const save = ({ changes }) => ask("change", { kind, name, changes, was: entry });
    const dialog = formDrawer(
      name,
      await fieldsFor(kind),
      entry,
      save,
      button("Remove", remove, "danger"),
    );
  }

  function adding(kind, example) {
    const add = (entries) => ask("add", { kind, entries });
    const candidates = (entries) =>
      api("campaign/candidates", { campaign: campaign.name, kind, entries });
    const typed = async (text) =>
      add([await api("entry", { system: campaign.system, entry: text })]);
    const byForm = async () =>
      formDrawer("Someone new", await fieldsFor(kind), {}, ({ values }) => add([values]));
    const key = `${kind} ${campaign.system} ${campaign.name}`;
    if (!boxes.has(key)) boxes.set(key, line(example, "Add", typed));
    return [
      boxes.get(key),
      h(
        "div.actions",
        button("Add by form", byForm),
        importer(campaign.system, candidates, add),
      ),
    ];
  }

  const others = () =>
    menu(
      "Campaigns",
      [
        ...all
          .filter(([name]) => name !== campaign.name)
          .map(([name]) => [name, () => send("campaign/choose", { campaign: name })]),
        ["New campaign", create],
        ["Play without one", () => send("campaign/choose", { campaign: "" })],
        [
          "Delete this one",
          async () =>
            (await confirmed(
              `Delete ${campaign.name}?`,
              "Its file is only set aside.",
              "Delete",
            )) && ask("delete"),
          "danger",
        ],
      ],
      keeper(),
    );
  const rules = async () => {
    const forms = await formsOf(campaign.system);
    const fields = [
      { ...LEVEL, optional: false },
      TIMER,
      PACE,
      { name: "house", type: "group", fields: forms.house },
      { name: "condition", ...forms.condition },
    ];
    const values = Object.fromEntries(fields.map(({ name }) => [name, campaign[name]]));
    formDrawer("Rules", fields, values, (form) =>
      ask("rules", { timer: 0, ...form.values, was: values }),
    );
  };
  const monster = (entry) => item(...describe(entry), () => edit("monsters", entry));
  return [
    h(
      "section.part",
      h("div.heading", h("h2", h("bdi", campaign.name)), h("span.pill", campaign.system)),
      faults,
      h(
        "div.actions",
        button("Rest", () => rest(ask), "call"),
        button("Rules", rules),
        button("Print", () => openReports(campaign.name, PARTY_REPORTS)),
        button("Switch", others),
      ),
    ),
    section(
      "Party",
      campaign.party.map(member),
      adding("party", "Tamsin seat 1 hp 12"),
    ),
    section(
      "Monsters",
      longList("monsters", campaign.monsters, (entry) => entry.name, monster),
      adding("monsters", "Raider hp 8"),
    ),
  ];
}

function keeper() {
  const { fight } = store;
  const keep = async (event) => {
    await send("campaign/keep", { fight: fight.id });
    event.target.closest("dialog")?.close();
  };
  return fight?.over && !fight.campaign && button("Keep the last fight's party", keep);
}

async function create() {
  const { systems } = await api("library");
  const system = select(
    Object.entries(systems).map(([id, blurb]) => [id, `${id}: ${blurb}`]),
    store.fight?.system ?? "classic",
  );
  const make = async (campaign) => {
    await send("campaign/new", { campaign, system: system.value });
    dialog.close();
  };
  const dialog = drawer(
    "New campaign",
    h("label.field", h("span", "Rules"), system),
    line("Its name", "Make it", make, { autocapitalize: "words" }),
  );
}

function rest(ask) {
  const preview = async (time) => {
    const { rested, spell, lines } = await ask("rest", { time });
    const told = (lines.length ? lines : ["Nothing would change."]).map((text) => h("p", text));
    if (!(await confirmed(`Rest ${spell}?`, told, "Rest", "primary"))) return;
    await ask("rest", { time, rested });
    dialog.close();
  };
  const spells = RESTS.map((time) => button(time, () => preview(time)));
  const dialog = drawer(
    "Rest for how long?",
    h("div.choices", spells),
    line("3 days 4 hours", "Look", preview),
  );
}
