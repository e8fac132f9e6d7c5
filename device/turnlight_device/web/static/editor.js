// Writing an encounter. The draft outlives a reload, as when a phone puts the tab to sleep.

import { api } from "./api.js";
import { button, confirmed, handler, menu, section } from "./controls.js";
import { capital, fill, h } from "./dom.js";
import { entryList } from "./entries.js";
import { fieldset, formDrawer, inheriting } from "./forms.js";
import { longList } from "./long_list.js";
import { oddsOf } from "./odds.js";
import { formsOf, send, start } from "./store.js";

const NAME = { name: "name", type: "text", required: true };
export const LEVEL = {
  name: "level",
  type: "choice",
  values: ["turns", "books", "full"],
  optional: true,
  blank: "As usual",
  hint: "How much the device keeps",
};
export const TIMER = {
  name: "timer",
  type: "number",
  whole: true,
  low: 0,
  hint: "Seconds for a turn; 0 is off",
};
export const PACE = {
  name: "pace",
  type: "choice",
  values: ["brisk", "steady"],
  optional: true,
  blank: "As usual",
  hint: "Steady asks everything",
};
const SURPRISE = {
  name: "surprise",
  type: "switch",
  default: false,
  hint: "Begin with checks for surprise",
};

export const keptDraft = () => JSON.parse(sessionStorage.getItem("draft"));

/** A draft is {encounter, was: the name that it is stored under, opened: as it was, changed, typed}. */
export async function editor(draft, leave) {
  const { system } = draft.encounter;
  const remember = () => sessionStorage.setItem("draft", JSON.stringify(draft));
  const odds = oddsOf(draft.encounter);
  const keep = () => {
    draft.changed = true;
    odds.update();
    remember();
  };
  const set = (changes) => {
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) delete draft.encounter[name];
      else draft.encounter[name] = value;
    }
    keep();
  };
  const close = () => {
    sessionStorage.removeItem("draft");
    return leave();
  };

  const heading = h("form", { onsubmit: (event) => event.preventDefault() });
  const joined = h("p.note");
  const monsters = h("div.list");
  const entries = entryList(system, draft.encounter.combatant, () => {
    draft.typed = "";
    keep();
    follow();
  });
  entries.typed.input.value = draft.typed ?? "";
  entries.typed.oninput = () => ((draft.typed = entries.typed.input.value), remember());
  let setting; // What the campaign gives it, if there is one.
  let asked = 0;

  async function drawHeading() {
    const [forms, { all }] = await Promise.all([formsOf(system), api("campaign")]);
    const fitting = all.filter(([, rules]) => rules === system).map(([name]) => name);
    const names = [...new Set([...fitting, draft.encounter.campaign].filter(Boolean))];
    const campaign = {
      name: "campaign",
      type: "choice",
      values: ["", ...names],
      labels: ["None", ...names],
      optional: true,
      blank: "The chosen one",
    };
    const fields = [
      NAME,
      LEVEL,
      TIMER,
      PACE,
      names.length > 0 && campaign,
      "surprise" in forms.errands && SURPRISE,
    ].filter(Boolean);
    const { node, read } = fieldset(fields, { ...draft.encounter });
    heading.append(node);
    heading.oninput = () => {
      const [now, before] = [read().values, draft.encounter.campaign];
      set(Object.fromEntries(fields.map(({ name }) => [name, now[name] ?? null])));
      if (now.campaign !== before) follow();
    };
    await follow();
  }

  /** A monster is written as its name alone, so that it follows the campaign's sheet. */
  async function follow() {
    const [mine, lines] = [++asked, [...draft.encounter.combatant]];
    let problem = "";
    const found = await api("encounter/setting", { encounter: draft.encounter }).catch((error) => {
      problem = capital(error.message);
    });
    const sheets = await api("bestiary/sheets", { encounter: draft.encounter }).catch(() => []);
    if (mine !== asked) return;
    setting = found;
    const linkAt = (at, own = setting?.lines[at]) =>
      sheets[at] && !own?.kind ? { kind: "bestiary", inherited: sheets[at] } : own;
    entries.link(new Map(lines.map((entry, at) => [entry, linkAt(at)])));
    const party = setting && `From ${setting.name}: ${setting.party.join(", ") || "nobody yet"}`;
    fill(joined, problem ? h("span.problem", problem) : party);
    heading.querySelector("[data-field=level] option").textContent = setting
      ? `Usual: ${setting.level}`
      : LEVEL.blank;
    heading.querySelector("[data-field=timer] input").placeholder = setting?.timer || "";
    const chip = ({ name, count, mob }) => {
      const side = setting.party.includes(name) ? "npc" : undefined;
      return button(`+ ${name}`, () => entries.add({ name, count, mob, side }));
    };
    fill(
      monsters,
      longList("its monsters", setting?.monsters ?? [], (one) => one.name, chip, "chips"),
    );
  }

  await handler(drawHeading)(); // Were it to come later, it would push the rest from under a thumb.

  odds.update();

  const house = async () => {
    const fields = inheriting((await formsOf(system)).house, setting?.house);
    formDrawer("House rules", fields, draft.encounter.house ?? {}, ({ values }) =>
      set({ house: values }),
    );
  };
  const save = (then) => async () => {
    await entries.typed.enter();
    if (!heading.reportValidity()) return;
    const { encounter, was, opened } = draft;
    const finish = async ({ name }) => {
      await close();
      await then?.(name);
    };
    if (was && !draft.changed) return finish(encounter); // Saving would cost the file its comments.
    const store = async (path, more) => finish(await send(path, { encounter, ...more }));
    const settle = (error) => {
      if (error.status !== 409) throw error;
      const choices = [
        ["Keep both", () => store("encounter/store"), "primary"],
        ["Overwrite it", () => store("encounter/save", { was }), "danger"],
      ];
      menu("Changed elsewhere", choices, h("p", `${capital(error.message)}.`));
    };
    await send("encounter/save", { encounter, was, opened }).then(finish, settle);
  };
  const back = async () => {
    if (
      !(draft.changed || entries.typed.input.value.trim()) ||
      (await confirmed("Leave without saving?", "The changes will be lost.", "Leave"))
    )
      await close();
  };
  const discard = async () => {
    if (!(await confirmed(`Delete ${draft.was}?`, "Its file is removed for good.", "Delete")))
      return;
    await send("encounter/delete", { name: draft.was });
    await close();
  };

  return h(
    "div.column",
    section(`${draft.was ? "Encounter" : "New encounter"} · ${system}`, heading),
    section(
      "Combatants",
      joined,
      entries.node,
      monsters,
      odds.node,
      h(
        "div.choices",
        entries.byForm,
        button("House rules", house),
        draft.was && button("Delete", discard, "danger"),
      ),
    ),
    h(
      "div.actions.stuck",
      button("Back", back),
      button(
        "Save and start",
        save((name) => start({ name })),
      ),
      button("Save", save(), "primary"),
    ),
  );
}
