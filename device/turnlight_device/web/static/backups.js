// Making a backup, and restoring one: a look at what it would do comes first.

import { api, query, request } from "./api.js";
import { button, drawer, filePicker, menu, section, segments } from "./controls.js";
import { capital, fill, h } from "./dom.js";
import { download } from "./downloads.js";
import { longList } from "./long_list.js";

const LARGEST = 2000 * 2 ** 20;
const PIECE = 2 ** 21;
const GROUPS = [
  ["conflict", "Changed on both sides"],
  ["newer", "New, or newer, in the backup"],
  ["older", "Newer here"],
];

export function backupSection(replaced) {
  const upload = (file) =>
    restore(file.name, async (id, progress) => {
      for (let at = 0; at === 0 || at < file.size; at += PIECE) {
        progress(`Sending… ${Math.floor((100 * at) / (file.size || 1))}%`);
        await api(query("restore/piece", { upload: id, at }), file.slice(at, at + PIECE));
      }
    });
  const earlier = () =>
    menu(
      "Set aside by a restore",
      replaced.map((name) => [name, () => void restore(name, () => ({ replaced: name }))]),
    );
  return section(
    "Backup",
    h("p.dim", "One file with your encounters, campaigns, cards and fights."),
    h(
      "div.actions",
      button("Back up", () => download("backup", { fights: true })),
      button("Prep only", () => download("backup", { fights: false })),
      filePicker("Restore", upload, LARGEST),
    ),
    replaced.length > 0 && button("What restores set aside", earlier, "quiet.more"),
  );
}

// A year of fights takes a Pi longer than `api` waits.
const patiently = async (path, body) => (await request(path, body)).json();

async function restore(title, fetchSource) {
  const content = h("div.list");
  const dialog = drawer(title, h("form.long", { onsubmit: () => false }, content));
  const progress = (text) => {
    if (!dialog.open) throw new Error("Closed");
    fill(content, h("p.dim", text));
  };
  const upload = Math.floor(Math.random() * 1e15);
  dialog.addEventListener("close", () => api("restore/forget", { upload }).catch(() => {}));
  try {
    const source = { upload, ...(await fetchSource(upload, progress)) };
    progress("Comparing…");
    const { differences, notes } = await patiently("restore/preview", source);
    const apply = async (answers) => {
      const { lines } = await patiently("restore/apply", { ...source, answers });
      fill(
        content,
        h("h3", "Restored"),
        longList("the outcome", lines, String, (text) => h("p", capital(text))),
      );
    };
    fill(
      content,
      notes.map((note) => h("p.note", note)),
      choices(differences, apply),
    );
  } catch (error) {
    fill(content, h("p.problem", capital(error.message)));
  }
}

function choices(differences, apply) {
  const usual = { newer: true, older: false };
  const answers = new Map(differences.map((one) => [one, usual[one.age]]));
  const go = button("Restore", () => apply([...answers]), "primary");
  const check = () => {
    const open = [...answers.values()].filter((answer) => answer === undefined).length;
    go.disabled = open > 0;
    go.textContent = open ? `${open} still to choose` : "Restore";
  };
  const row = (one) => {
    const answer = (take) => (answers.set(one, take), check());
    const name = h("bdi.name", capital(one.what));
    if (one.age === "conflict") {
      const sides = [
        [false, `Here: ${one.here}`],
        [true, `Backup: ${one.there}`],
      ];
      return h("div.difference", name, segments(sides, answers.get(one), answer));
    }
    const box = h("input", {
      type: "checkbox",
      checked: answers.get(one),
      onchange: () => answer(box.checked),
    });
    const detail = one.here === "not" ? `New: ${one.there}` : `${one.here} → ${one.there}`;
    return h("label.item.pick", box, h("span.open", name, h("span.detail", detail)));
  };
  const group = ([age, title]) => {
    const some = differences.filter((one) => one.age === age);
    const about = age === "older" && h("p.note", "Tick any that should go back to the backup's.");
    const rows = longList(title.toLowerCase(), some, (one) => one.what, row);
    return some.length > 0 && section(title, about, rows);
  };
  check();
  return [
    !differences.length && h("p", "Everything in the backup is here already."),
    GROUPS.map(group),
    h("div.actions.stuck", go),
  ];
}
