// The middle of the table view: a list, a dial, codes or a text; the system's picture; the news.

import { h, when } from "./dom.js";
import { own, pips, timeBar, token } from "./order.js";

const PAGE = 8;
const BAR_LEAD = 0.25; // Seconds by which a time bar begins before the present.

/** It turns by pages, as the table's own screen does. */
function picker({ items, cursor }) {
  const first = Math.max(0, Math.min(cursor - (cursor % PAGE), items.length - PAGE));
  const below = items.length - first - PAGE;
  const entry = (item, at) =>
    h(
      `div.entry${when(first + at === cursor, "cursor")}${when(item.blocked, "blocked")}`,
      item.checked !== null && h("span.check", item.checked ? "✓" : ""),
      item.badge && token(item),
      h("bdi.name", item.label),
      h("span.detail", item.detail),
    );
  const rest = [first > 0 && `▲ ${first} more`, below > 0 && `▼ ${below} more`].filter(Boolean);
  return h("div.list", items.slice(first, first + PAGE).map(entry), h("p.more", rest.join(" · ")));
}

const BODIES = {
  picker,
  dial: ({ value, caption }) =>
    h("div.dial", h("i", "−"), h("output", value), h("i", "+"), caption && h("p", caption)),
  legend: ({ codes }) =>
    h(
      "div.codes",
      { "--rows": Math.ceil(codes.length / 2) || 1 },
      codes.map(([code, label]) =>
        h(
          "div.key",
          [...code].map((letter) => h(`b.key${"ABC".indexOf(letter)}`, letter)),
          h("bdi", label),
        ),
      ),
    ),
  message: ({ lines, qr }) =>
    h("div.message", h("div", lines.map((line) => h("p", line))), qr.length > 0 && code(qr)),
};

export const body = (shown) => BODIES[shown.kind]?.(shown);

function code(rows) {
  const canvas = h("canvas", { width: rows.length + 8, height: rows.length + 8 });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) => row.forEach((dark, x) => dark && pen.fillRect(x + 4, y + 4, 1, 1)));
  return canvas;
}

export function picture(rows, card) {
  const drawn = rows.filter((row) => row.pictured);
  if (!drawn.length && !card) return null;
  const second = Math.max(0, ...drawn.map((row) => row.second));
  const ticks = Array.from({ length: second && Math.round(1 / second) }, (_, n) =>
    h("span", n ? `${n} s` : "now"),
  );
  const particulars = (row) =>
    h(
      "span.facts",
      row.pips.map(pips),
      row.note && h("span", row.note),
      row.against && h("bdi.dim", `→ ${row.against}`),
    );
  return h(
    "div.picture",
    h(
      "div.chart",
      second > 0 && [h("span"), h("span.scale", { "--lead": BAR_LEAD * second }, ticks)],
      drawn.map((row) => [
        h(`bdi.name${own(row)}`, row.name),
        row.bar === null ? particulars(row) : timeBar(row),
      ]),
    ),
    card && h("span.card", card),
  );
}

/** What happened, and then the brackets that say why. */
export function told({ text, kind, chapter }) {
  const at = kind === "result" ? text.search(/ \([^)]*\)($|[:;])/) : -1;
  const parts = at < 0 ? text : [text.slice(0, at + 1), h("span.why", text.slice(at + 1))];
  return h(`p.${kind}${when(chapter, "chapter")}`, parts);
}
