// A list whose end is folded away, with a search box once it is long.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const SHORT = 8;
const MORE = 50;
const searches = new Map(); // By what is searched, so that a redraw keeps the words and the length.
const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** `text` gives what is searched in each of the `things`. */
export function longList(what, things, text, draw, kind = "list") {
  if (things.length <= SHORT + 2) return things.length > 0 && h(`div.${kind}`, things.map(draw));
  if (!searches.has(what)) {
    const about = `Search ${what}`;
    const box = h("input", { type: "search", placeholder: about, "aria-label": about });
    searches.set(what, { box, most: SHORT });
  }
  const search = searches.get(what);
  const list = h(`div.${kind}`);
  const show = () => {
    const words = plain(search.box.value).split(/\s+/);
    const found = things.filter((one) => words.every((word) => plain(text(one)).includes(word)));
    const left = found.length - search.most;
    fill(
      list,
      found.slice(0, search.most).map(draw),
      left > 0 && button(`${left} more`, () => ((search.most += MORE), show()), "quiet.more"),
      !found.length && h("p.dim", "Nothing has those words."),
    );
  };
  search.box.oninput = () => ((search.most = SHORT), show());
  show();
  return [search.box, list];
}
