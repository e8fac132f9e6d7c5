// Writing an encounter. The draft outlives a reload, as when a phone puts the tab to sleep.

import { api, query } from "./api.js";
import { button, confirmed, handler, section } from "./controls.js";
import { fill, h } from "./dom.js";
import { entryList } from "./entries.js";
import { fieldset, formDrawer } from "./forms.js";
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
const SURPRISE = {
  name: "surprise",
  type: "switch",
  default: false,
  hint: "Begin with checks for surprise",
};

export const keptDraft = () => JSON.parse(sessionStorage.getItem("draft"));

/** A draft is {encounter, was: the name that it is stored under, changed}. */
export async function editor(draft, leave) {
  const { system } = draft.encounter;
  const keep = () => {
    draft.changed = true;
    sessionStorage.setItem("draft", JSON.stringify(draft));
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
  const monsters = h("div.chips");

  async function drawHeading() {
    const [forms, { all }] = await Promise.all([formsOf(system), api("campaign")]);
    const fitting = all.filter(([, rules]) => rules === system).map(([name]) => name);
    const values = [...new Set([...fitting, draft.encounter.campaign].filter(Boolean))];
    const campaign = {
      name: "campaign",
      type: "choice",
      values,
      optional: true,
      verbatim: true,
      hint: "Its party joins by itself",
    };
    const fields = [
      NAME,
      LEVEL,
      TIMER,
      values.length > 0 && campaign,
      "surprise" in forms.errands && SURPRISE,
    ].filter(Boolean);
    const { node, read } = fieldset(fields, { ...draft.encounter });
    heading.append(node);
    heading.oninput = () => {
      const [now, before] = [read().values, draft.encounter.campaign];
      set(Object.fromEntries(fields.map(({ name }) => [name, now[name] ?? null])));
      if (now.campaign !== before) drawMonsters();
    };
    await drawMonsters();
  }

  /** A monster is written as its name alone, so that it follows the campaign's sheet. */
  async function drawMonsters() {
    const named = draft.encounter.campaign;
    const known = named ? (await api(query("campaign", { name: named }))).campaign.monsters : [];
    const add = ({ name, count, mob, hidden }) => entries.add({ name, count, mob, hidden });
    fill(
      monsters,
      known.map((monster) => button(`+ ${monster.name}`, () => add(monster))),
    );
  }

  await handler(drawHeading)(); // Were it to come later, it would push the rest from under a thumb.
  const entries = entryList(system, draft.encounter.combatant, keep);

  const house = async () => {
    const forms = await formsOf(system);
    formDrawer("House rules", forms.house, draft.encounter.house ?? {}, ({ values }) =>
      set({ house: values }),
    );
  };
  const save = (then) => async () => {
    if (!heading.reportValidity()) return;
    const unchanged = draft.was && !draft.changed; // Saving would cost the file its comments.
    const { name } = unchanged
      ? draft.encounter
      : await send("encounter/save", { encounter: draft.encounter, was: draft.was ?? null });
    await close();
    await then?.(name);
  };
  const back = async () => {
    if (
      !draft.changed ||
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
      entries.node,
      monsters,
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
