// A list of combatants as an encounter file holds them, with quick entry and a form for each.

import { api } from "./api.js";
import { suggestions } from "./bestiary.js";
import { button, item, line } from "./controls.js";
import { capital, fill, h, same, summary } from "./dom.js";
import { formDrawer, inheriting } from "./forms.js";
import { formsOf } from "./store.js";

const LAST = ["surprised", "dice", "tags", "lasting"];

export function describe({ name, count, side, ...fields }) {
  return [count > 1 ? `${name} ×${count}` : name, summary({ pc: side === "pc", ...fields })];
}

/** Every field that an encounter file can give a combatant, the seldom used last. */
export async function entryFields(system) {
  const { entry, sheet } = await formsOf(system);
  const last = (field) => LAST.includes(field.name);
  return [...entry.filter((field) => !last(field)), ...sheet, ...entry.filter(last)];
}

/** `save` gets the entry once the table has checked it. */
async function editEntry(system, entry, save, inherited) {
  const checked = async ({ values }) => save(await api("entry", { system, entry: values }));
  const fields = inheriting(await entryFields(system), inherited);
  return formDrawer(entry.name ?? "New combatant", fields, entry, checked);
}

/** Changes `entries` in place, and then calls `onChange`. `link` tells it who has a sheet elsewhere. */
export function entryList(system, entries, onChange) {
  const list = h("div");
  let links = new Map();
  const splice = (...change) => {
    entries.splice(...change);
    draw();
    onChange();
  };
  const add = (entry) => {
    // The same one again is one more of them.
    const at = entries.findIndex((other) =>
      same({ ...other, count: undefined }, { ...entry, count: undefined }),
    );
    if (at < 0) splice(entries.length, 0, entry);
    else splice(at, 1, { ...entry, count: (entries[at].count ?? 1) + (entry.count ?? 1) });
  };
  const row = (entry, at) => {
    const { kind, inherited, doubt = "" } = links.get(entry) ?? {};
    const [name, facts] = describe({ ...inherited, ...entry });
    const whose = { member: "Of the party", monster: "Campaign's", bestiary: "Bestiary's" }[kind];
    return item(
      name,
      [[whose, facts].filter(Boolean).join(" · "), capital(doubt)],
      () => editEntry(system, entry, (edited) => splice(at, 1, edited), inherited),
      button("✕", () => splice(at, 1), "quiet", { "aria-label": `Remove ${entry.name}` }),
    );
  };
  const draw = () => fill(list, entries.map(row));
  draw();
  const addTyped = async (entry) => add(await api("entry", { system, entry }));
  const typed = line("3x Raider hp 8", "Add", addTyped);
  return {
    add,
    typed,
    link: (known) => ((links = known), draw()),
    node: [list, typed, suggestions(typed, system, addTyped)],
    byForm: button("Add by form", () => editEntry(system, {}, add)),
  };
}
