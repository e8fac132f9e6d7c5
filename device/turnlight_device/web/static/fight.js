// The fight: the order, and under it the question.

import { openArrivals } from "./arrivals.js";
import { statBlockOf } from "./bestiary.js";
import { openCombatants } from "./combatant.js";
import { button } from "./controls.js";
import { fill, h, when } from "./dom.js";
import { pill, rowClasses, rowParts, token } from "./order.js";
import { questionDock } from "./question.js";
import { openSeveral } from "./several.js";
import { store } from "./store.js";

export function fightPane() {
  const order = h("div.order");
  const dock = questionDock();
  let drawn;
  let block; // The acting one's stat block, which stays as the GM left it through their turn.
  let unfolded = true;

  function blockFor(fight) {
    const active = fight.rows.find((row) => row.mark === "active");
    const who = fight.combatants.find((one) => one.id === active?.who);
    if (!who) return false;
    if (block?.key !== `${fight.id} ${who.id}`) {
      block = Object.assign(statBlockOf(who.id, unfolded), { key: `${fight.id} ${who.id}` });
      block.ontoggle = (event) => (unfolded = event.target.open);
    }
    return block;
  }

  function update() {
    const { fight } = store;
    if (fight === drawn) return;
    const leader = drawn?.rows[0]?.who;
    drawn = fight;
    dock.update();
    if (!fight) {
      const prepare = h("a.button.primary", { href: "#prepare" }, "Choose a fight");
      return fill(order, h("div.welcome", h("p", "No fight has begun."), prepare));
    }
    fill(
      order,
      fight.rows.map((row) => turn(fight, row)),
      !fight.over &&
        h(
          "div.actions",
          button("+ Add", openArrivals, "quiet.add"),
          button("Hurt several", openSeveral, "quiet.add"),
        ),
      blockFor(fight),
    );
    if (fight.rows[0]?.who !== leader) order.scrollTop = 0;
  }

  return { node: h("section.pane.fight", order, dock.node), update };
}

function turn(fight, row) {
  const owner = fight.combatants.find((who) => who.id === row.who);
  const members = fight.combatants.filter((who) => who.turn === owner.turn);
  const standing = members.filter((who) => !who.out);
  const open = (everyone) => () => openCombatants(everyone.map((who) => who.id));
  const member = (one) =>
    button(
      [token(one, one.short), one.health, one.tags.map((tag) => pill(tag))],
      () => openCombatants([one.who]),
      `member${when(one.out, "out")}${when(one.mark === "active", "up")}`,
      { "aria-label": [one.name, one.health, ...one.tags].join(", ") },
    );
  return h(
    `div.turn${when(row.mark === "active", "active")}`,
    button(rowParts(row), open(standing.length ? standing : members), rowClasses(row)),
    row.members.length > 0 && h("div.members", row.members.map(member)),
  );
}
