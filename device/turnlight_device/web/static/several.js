// Hurting or healing several at once: mark each, and give the amount once.

import { button, drawer, segments, toast } from "./controls.js";
import { capital, h } from "./dom.js";
import { token } from "./order.js";
import { correct, store } from "./store.js";

const SHARES = [
  ["", "–"],
  ["half", "½"],
  ["full", "Full"],
  ["double", "×2"],
];

export function openSeveral() {
  const { fight } = store;
  const shares = new Map();
  const row = (who) => {
    const share = segments(SHARES, "", (chosen) => shares.set(who.id, chosen));
    share.setAttribute("aria-label", who.name);
    return h("div.share", token(who), h("bdi", who.name), share);
  };
  const foesFirst = (one, other) => one.out - other.out || one.pc - other.pc;
  const kinds = segments(
    fight.damage_kinds.map((kind) => [kind, capital(kind)]),
    fight.damage_kinds[0] ?? "",
  );
  const box = h("input.dial", { inputMode: "none", placeholder: "Amount", "aria-label": "Amount" });
  const key = (text, change) =>
    h("button", { type: "button", onclick: () => (box.value = change(box.value)) }, text);
  const apply = (healing) => async () => {
    const having = (...wanted) => [...shares.keys()].filter((id) => wanted.includes(shares.get(id)));
    const who = having("half", "full", "double");
    if (!who.length) return toast("Mark somebody first", true);
    if (!/^\d{1,7}$/.test(box.value)) return toast("Give the amount", true);
    const [half, double] = [having("half"), having("double")];
    await correct("area", { who, amount: Number(box.value), half, double, kind: kinds.value, healing });
    dialog.close();
  };
  const dialog = drawer(
    "Several at once",
    h("div.shares", [...fight.combatants].sort(foesFirst).map(row)),
    fight.damage_kinds.length > 1 && kinds,
    h(
      "div.keypad",
      h("div.readout", box),
      h(
        "div.pad",
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map((n) => key(n, (typed) => typed + n)),
        key("⌫", (typed) => typed.slice(0, -1)),
      ),
    ),
    h("div.actions", button("Hurt", apply(false), "danger"), button("Heal", apply(true))),
  );
  dialog.classList.add("of-fight");
}
