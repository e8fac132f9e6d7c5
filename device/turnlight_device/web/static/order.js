// The order and the headline, as both the GM and the table see them.

import { h, when } from "./dom.js";

const MARKS = { waiting: "choosing", ready: "ready", hand: "hand up" };
const MOST_PIPS = 10;

/** The class that gives someone their own colour: their seat's, or else their side's. */
export const own = (who) => (who.seat ? `.seat${who.seat}` : who.pc ? ".ally" : ".foe");
export const token = (who, text = who.badge) =>
  h(`span.token${own(who)}${when(who.pc, "pc")}${when(who.badge === "?", "unseen")}`, text);
export const pill = (text, kind = "") => h(`span.pill.${kind}`, text);

export function pips({ left, of, label }) {
  const figure = `${left}/${of}`;
  if (of > MOST_PIPS || left > of || left < 0) return h("span.pips", `${label} ${figure}`);
  const dots = Array.from({ length: of }, (_, at) => h(`i${when(at < left, "full")}`));
  return h(
    "span.pips",
    { role: "img", "aria-label": `${label} ${figure}` },
    label && h("span", label),
    dots,
  );
}

export function rowClasses(row) {
  const flags = when(row.mark === "active", "active") + when(row.out, "out");
  return `.row${flags}${when(row.hidden, "unseen")}`;
}

export function rowParts(row) {
  const facts = [
    MARKS[row.mark] && pill(MARKS[row.mark], "mark"),
    row.bracket && pill(`⚔ ${row.bracket}`, "bracket"),
    ...row.tags.map((tag) => pill(tag)),
    row.note && h("span", row.note),
    ...row.pips.map(pips),
  ].filter(Boolean);
  return [
    token(row),
    h(
      "span.who",
      h("span.named", h("bdi.name", row.name), row.next && pill("next", "mark.next")),
      facts.length > 0 && h("span.facts", facts),
      row.bar !== null && timeBar(row),
    ),
    h(
      "span.health",
      row.health,
      row.fill !== null && h(`span.bar${when(row.fill <= 0.25, "low")}`, { "--fill": row.fill }),
    ),
  ];
}

export const timeBar = (row) =>
  h(`span.bar.time${own(row)}`, { "--fill": row.bar, "--cost": row.cost });

export const memberLine = (one) =>
  h(
    `div.member${when(one.mark === "active", "active")}${when(one.out, "out")}`,
    h("bdi.name", one.name),
    h("span.short", one.short),
    one.tags.map((tag) => pill(tag)),
    h(`span.health${when(one.health === "fresh", "dim")}`, one.health),
  );

export function headline(name, { corner, status, pips: supplies, card, facts }, ...more) {
  const small = [...more, ...supplies.map(pips), ...facts.map((fact) => h("span", fact))].filter(
    Boolean,
  );
  return h(
    "div.headline",
    h(
      "div.top",
      h("h2", h("bdi", name)),
      card && h("span.card", card),
      h("span.status", status),
      h("span.corner", corner),
    ),
    small.length > 0 && h("div.facts", small),
  );
}

export const outcome = (fight) => ({ pc: "Victory", npc: "Defeat" })[fight.winner] ?? "Fight over";
