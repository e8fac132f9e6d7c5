// The drawer for a combatant, or several at once: hurt, heal, tag and the rest.

import { api } from "./api.js";
import { statBlockOf } from "./bestiary.js";
import { button, drawer, line, menu, segments, select, toast } from "./controls.js";
import { capital, counted, fill, h, same, summary } from "./dom.js";
import { editInFight } from "./fight_forms.js";
import { token } from "./order.js";
import { correct, onState, store } from "./store.js";

const QUICK_AMOUNTS = 12;
const DURATIONS = [1, 2, 3, 4, 5, 6, 10];

export function openCombatants(ids) {
  const { fight } = store;
  const chosen = () => store.fight.combatants.filter((who) => ids.includes(who.id));
  const [title, others, stats, deeds, tags] = [
    h("span"),
    h("div.chips"),
    h("p.stats"),
    h("div.deeds"),
    h("div.chips.tags"),
  ];
  const change = async (what, fields) => {
    await correct(what, { who: ids, ...fields });
    dialog.close();
  };
  // Several are one line of news, and one thing for Undo to name.
  const wound = (way, fields) =>
    ids.length > 1 ? change("area", { ...fields, healing: way === "heal" }) : change(way, fields);
  const lasting = durations(fight);
  const tag = (name) => change("tag", { name, ...JSON.parse(lasting.value) });
  let picking = false;
  let drawn;

  function draw() {
    const everyone = chosen();
    if (!everyone.length) return dialog.close();
    if (same(drawn, [everyone, picking])) return;
    drawn = [everyone, picking];
    ids = everyone.map((who) => who.id);
    const [first] = everyone;
    const alone = everyone.length === 1;
    const oneTurn = everyone.every((who) => who.turn === first.turn);
    const name = oneTurn
      ? `${first.turn_name} ×${everyone.length}`
      : counted(everyone.length, "combatant");
    fill(
      title,
      alone
        ? [token(first), h("bdi", first.name), h("span.dim", first.health)]
        : [h("bdi", name), h("span.dim", "each")],
    );
    fill(others, picking && store.fight.combatants.map(switchFor));
    stats.hidden = !alone || picking;
    if (!stats.hidden)
      api(`sheet/${first.id}`).then(
        (sheet) => (stats.textContent = summary(sheet.stats)),
        () => {},
      );
    const hidden = everyone.some((who) => who.hidden);
    fill(
      deeds,
      button(
        hidden ? "Reveal" : "Hide",
        () => change(hidden ? "reveal" : "hide"),
        hidden ? "call" : "",
      ),
      button("Move", () => moves(everyone, change)),
      alone && button("React", () => change("call", { errand: "react", who: first.id })),
      alone && button("Sheet", async () => (await editInFight(first), dialog.close())),
      button("Remove", () => change("remove")),
      button("+ Others", () => ((picking = !picking), draw()), "", { "aria-pressed": picking }),
    );
    const worn = new Map(everyone.flatMap((who) => who.tags));
    const names = [...new Set([...worn.keys(), ...store.fight.tags])];
    const onAll = (name) => everyone.every((who) => who.tags.some(([own]) => own === name));
    const toggle = (name) => () => (onAll(name) ? change("untag", { name }) : tag(name));
    fill(
      tags,
      names.map((name) =>
        button(worn.get(name) ?? name, toggle(name), "", {
          "aria-pressed": worn.has(name) && (onAll(name) || "mixed"),
        }),
      ),
    );
  }

  function switchFor(who) {
    const on = ids.includes(who.id);
    const flip = () => {
      if (on && ids.length === 1) return toast("Choose somebody else first");
      ids = on ? ids.filter((id) => id !== who.id) : [...ids, who.id];
      draw();
    };
    return button(who.name, flip, "", { "aria-pressed": on });
  }

  const tagging = h("div.tagging", tags, h("div.split", lasting, line("Other tag", "Tag", tag)));
  const block = ids.length === 1 && statBlockOf(ids[0]);
  const dialog = drawer(title, stats, block, deeds, others, tagging, wounds(fight, wound));
  dialog.classList.add("of-fight", "combatant");
  dialog.addEventListener(
    "close",
    onState(() => dialog.open && draw()),
  );
  draw();
}

function wounds(fight, change) {
  const kinds = segments(
    fight.damage_kinds.map((kind) => [kind, capital(kind)]),
    fight.damage_kinds[0] ?? "",
  );
  const way = segments(
    [
      ["hurt", "Hurt"],
      ["heal", "Heal"],
    ],
    "hurt",
    (chosen) => {
      node.dataset.way = chosen;
      typed.lastChild.textContent = capital(chosen);
    },
  );
  const apply = (amount) => change(way.value, { amount: Number(amount), kind: kinds.value });
  const typed = line("Other amount", "Hurt", apply, {
    type: "number",
    inputMode: "numeric",
    min: 0,
  });
  const amounts = Array.from({ length: QUICK_AMOUNTS }, (_, at) =>
    button(at + 1, () => apply(at + 1)),
  );
  const node = h(
    "div.wounds",
    fight.damage_kinds.length > 1 && kinds,
    h("div.split", way, typed),
    h("div.pad", amounts),
  );
  return node;
}

function leaders(fight) {
  const first = (turn) => fight.combatants.find((who) => who.turn === turn);
  return [...new Set([...fight.order, ...fight.combatants.map((who) => who.turn)])]
    .map(first)
    .filter(Boolean);
}

function durations(fight) {
  const until = (edge) => (who) => [
    { until: { turn: who.turn, edge } },
    `Until ${who.turn_name}'s turn ${edge}s`,
  ];
  const options = [
    [{}, "Until removed"],
    ...DURATIONS.map((count) => [{ count }, `For ${counted(count, fight.duration_unit)}`]),
    ...leaders(fight).flatMap((who) => [until("start")(who), until("end")(who)]),
  ];
  return select(
    options.map(([fields, text]) => [JSON.stringify(fields), text]),
    "{}",
    { "aria-label": "How long" },
  );
}

function moves(everyone, change) {
  const others = leaders(store.fight).filter(
    (who) => !everyone.some((mover) => mover.turn === who.turn),
  );
  const places = [["First", null], ...others.map((who) => [`After ${who.turn_name}`, who.id])];
  menu(
    "Move where?",
    places.map(([text, after]) => [text, () => change("move", { after })]),
  ).classList.add("of-fight");
}
