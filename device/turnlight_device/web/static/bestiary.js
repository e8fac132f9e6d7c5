// The bestiary: searching it as one types, and stat blocks.

import { api, query } from "./api.js";
import { button, confirmed, drawer, item, section } from "./controls.js";
import { counted, fill, h } from "./dom.js";
import { send } from "./store.js";

const SUGGESTED = 6;
const LABELLED = /^([^:.]{1,60}:)( .*)$/;

/** A stat block's text, with its headings and labels picked out. */
export function statBlock(text) {
  const line = (words, at, all) => {
    const [, label, rest] = LABELLED.exec(words) ?? [];
    if (label) return h("p", h("b", label), rest);
    return h(at === 0 && all.length > 1 && words.length < 80 ? "h4" : "p", words);
  };
  return h(
    "div.stat-block",
    text.split("\n\n").map((part) => part.split("\n").map(line)),
  );
}

/** That of someone in the fight. It stays hidden if they have none. */
export function statBlockOf(id, open = false) {
  const node = h("details.stat-fold", { hidden: true, open });
  api(`bestiary/of/${id}`).then(
    ({ text }) => (fill(node, h("summary", "Stat block"), statBlock(text)).hidden = !text),
    () => {},
  );
  return node;
}

/** `show` gets what the box finds now, and never what it found for earlier words. */
function searching(input, more, show) {
  let asked = 0;
  const search = async () => {
    const mine = ++asked;
    const found = await api(query("bestiary", { words: input.value, ...more })).catch((error) => ({
      monsters: [],
      problem: error.message,
    }));
    if (mine === asked) show(found);
  };
  input.addEventListener("input", search);
  return search;
}

/** The monsters that a line of quick entry may mean. A tap gives `add` that line's fields. */
export function suggestions(typed, system, add) {
  const node = h("div.choices.suggested");
  const clear = () => ((typed.input.value = ""), fill(node));
  const choice = ({ name, about, entry }) =>
    button(
      h("span.words.brief", h("bdi", entry.count > 1 ? `${name} ×${entry.count}` : name), h("small", about)),
      async () => (await add(entry), clear()),
      "option",
    );
  searching(typed.input, { system, entry: "" }, ({ monsters }) =>
    fill(node, typed.input.value.trim() && monsters.slice(0, SUGGESTED).map(choice)),
  );
  typed.addEventListener("submit", () => fill(node));
  return node;
}

let shelf; // Kept, so that a redraw leaves the search as it was.

export function bestiarySection(sizes) {
  const systems = Object.keys(sizes);
  if (!systems.length) return false;
  shelf ??= {};
  return systems.map((system) => {
    shelf[system] ??= searchBox(system);
    shelf[system].search();
    const whose = systems.length > 1 || system !== "classic" ? ` · ${system}` : "";
    return section(`Bestiary${whose} · ${counted(sizes[system], "monster")}`, shelf[system].nodes);
  });
}

function searchBox(system) {
  const about = "Search the bestiary";
  const box = h("input", { type: "search", placeholder: about, "aria-label": about });
  const list = h("div.list");
  const row = (one) => item(one.name, one.about, () => openMonster(system, one));
  const search = searching(box, { system }, ({ monsters, count, problem }) =>
    fill(
      list,
      problem && h("p.problem", problem),
      box.value.trim() && [
        monsters.map(row),
        count > monsters.length && h("p.dim", `And ${count - monsters.length} more.`),
        count === 0 && h("p.dim", "Nothing has those words."),
      ],
    ),
  );
  return { nodes: [box, list], search };
}

async function openMonster(system, { name, source }) {
  const { text } = await api(query("bestiary/monster", { system, name }));
  const discard = (what, title) => async () => {
    if (!(await confirmed(title, "Fights that have begun keep their sheets.", "Delete"))) return;
    await send("bestiary/delete", { system, name: what });
    dialog.close();
  };
  const dialog = drawer(
    name,
    statBlock(text),
    h(
      "div.actions",
      button("Delete", discard(name, `Delete ${name}?`), "danger"),
      source && button("Delete its file's", discard(source, `Delete all from ${source}?`), "danger"),
    ),
  );
}
