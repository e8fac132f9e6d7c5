// Bringing a file in: read it, show what it holds, and store what the GM picks.

import { api, query } from "./api.js";
import { button, drawer, filePicker, select, toast } from "./controls.js";
import { capital, counted, fill, h, summary } from "./dom.js";
import { describe } from "./entries.js";
import { longList } from "./long_list.js";

export function uploader(systems) {
  return filePicker("Upload a file", async (file) => {
    const choices = [
      ["", "As the file says, else classic"],
      ...Object.keys(systems).map((id) => [id, id]),
    ];
    const system = select(choices, "", { onchange: () => read() });
    const findings = h("div.findings");
    const dialog = drawer(file.name, h("label.field", h("span", "Rules"), system), findings);
    const content = new Blob([await file.arrayBuffer()]);

    async function read() {
      system.disabled = true;
      fill(findings, h("p.dim", "Reading…"));
      try {
        const which = { name: file.name, system: system.value };
        const found = await api(query("upload", { ...which, monsters: "" }), content);
        const take = (replace) => api(query("bestiary/import", { ...which, replace }), content);
        fill(findings, offer(found.encounters, monsterOffer(found.monsters, take), dialog));
      } catch (error) {
        fill(findings, h("p.problem", error.message));
      }
      system.disabled = false;
    }

    await read();
  });
}

/** For a campaign. `candidates` says how the file's combatants would be stored; `take` stores. */
export function importer(system, candidates, take) {
  return filePicker("From a file", async (file) => {
    const found = await api(query("upload", { name: file.name, system }), file);
    const offered = await candidates(found.flatMap((one) => one.encounter.combatant));
    const row = (one) => {
      const box = h("input", {
        type: "checkbox",
        checked: one.fits,
        disabled: Boolean(one.problem),
        onchange: () => (one.fits = box.checked),
      });
      const [name, facts] = sheetLine({ ...one.entry, side: one.pc ? "pc" : "npc" });
      const dropped = summary(one.dropped);
      const doubt = capital(one.problem) || (dropped && `Left out, as of one fight: ${dropped}`);
      const words = [h("bdi.name", name), h("span.detail", facts), h("span.doubt", doubt)];
      return h("label.item.pick", box, h("span.open", words));
    };
    const store = async () => {
      const entries = offered.filter((one) => one.fits).map((one) => one.entry);
      if (!entries.length) return toast("Tick those to add");
      await take(entries);
      dialog.close();
    };
    const likeliest = [...offered].sort((one, other) => other.fits - one.fits);
    const dialog = drawer(
      file.name,
      longList("the file", likeliest, (one) => one.entry.name, row),
      notesOf(found),
      h("div.actions.stuck", button("Add what is ticked", store, "primary")),
    );
  });
}

/** With its side spelled out, since a file may have left that to a guess. */
function sheetLine({ side, hidden, ...entry }) {
  const [name, facts] = describe(entry);
  const pc = side ? side === "pc" : entry.seat;
  return [name, [pc ? "PC" : "Foe", hidden && "Hidden", facts].filter(Boolean).join(" · ")];
}

function notesOf(found) {
  const notes = [...new Set(found.flatMap((one) => one.notes))];
  return notes.map((note) => h("p.note", `Note: ${note}`));
}

/** `store` stores them if they are ticked, and returns what to tell. */
function monsterOffer({ count, names, likely, differing, notes }, take) {
  const [wanted, replace] = [likely, false].map((checked) =>
    h("input", { type: "checkbox", checked }),
  );
  const pick = (box, name, detail) =>
    h("label.item.pick", box, h("span.open", h("span.name", name), h("span.detail", detail)));
  const some = `${names.join(", ")}${count > names.length ? ", …" : ""}`;
  const store = async () => {
    if (!count || !wanted.checked) return [];
    const { told } = await take(replace.checked);
    wanted.checked = false;
    return [told];
  };
  const nodes = count > 0 && [
    pick(wanted, `${counted(count, "monster")} for the bestiary`, some),
    differing > 0 &&
      pick(replace, `Replace ${counted(differing, "namesake")}`, "Else the bestiary keeps its own"),
  ];
  return { nodes, store, notes: likely ? notes : [] };
}

function offer(found, monsters, dialog) {
  const boxes = found.map(() => h("input", { type: "checkbox", checked: true }));
  const row = ({ encounter }, at) => {
    const lines = encounter.combatant
      .map(sheetLine)
      .map(([name, facts]) => h("span.detail", h("b", h("bdi", name)), ` ${facts}`));
    return h("label.item.pick", boxes[at], h("span.open", h("bdi.name", encounter.name), lines));
  };
  const flip = () => {
    const on = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = on;
  };
  const store = async () => {
    const imported = await monsters.store();
    const told = [];
    for (const [at, { encounter }] of found.entries()) {
      if (!boxes[at].checked) continue;
      told.push((await api("encounter/store", { encounter })).told);
      boxes[at].checked = false; // If a later one fails, what is left stays ticked.
    }
    if (!told.length && !imported.length) return toast("Tick those to store");
    dialog.close();
    const many = told.length > 3 && [`${counted(told.length, "encounter")} are in the library`];
    toast([...imported, ...(many || told)].join(" · "));
  };
  return [
    found.map(row),
    monsters.nodes,
    notesOf([...found, monsters]),
    h(
      "div.actions.stuck",
      found.length > 1 && button("All or none", flip),
      button("Store", store, "primary"),
    ),
  ];
}
