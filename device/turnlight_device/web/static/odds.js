// The simulated odds of the encounter that is being written.

import { api } from "./api.js";
import { capital, fill, h, pause } from "./dom.js";

const SETTLE_MS = 400;

/** Call `update` after each change. The table plays one draft at a time, and then the latest. */
export function oddsOf(encounter) {
  const node = h("div.odds", { role: "status" });
  let [busy, stale] = [false, false];

  async function update() {
    stale = true;
    node.classList.add("stale");
    if (busy) return;
    busy = true;
    while (stale) {
      await pause(SETTLE_MS);
      stale = false;
      if (!node.isConnected) break;
      if (!encounter.combatant.length) {
        fill(node);
        continue;
      }
      fill(node, await api("encounter/odds", { encounter }).then(told, failed));
    }
    busy = false;
    node.classList.remove("stale");
  }

  return { node, update };
}

const failed = (error) => h("p.dim", `No odds: ${error.message}.`);

function told(odds) {
  if (!odds) return h("p.dim", "With both a party and foes, the odds show here.");
  const { fights, wins, margins, length, falls, assumed, tactic, party, warnings } = odds;
  const percent = (share) => `${Math.round(100 * share)}%`;
  const risks = party.map((name) => `${name} ${percent(falls[name].fights / fights)}`);
  const guesses = Object.keys(assumed);
  return [
    h(
      "p",
      h("b", `The party wins ${percent(wins.pc / fights)}`),
      ` ± ${percent(margins.pc)}, in about ${Math.round(length.mean)} ${length.unit}`,
    ),
    h("meter", { value: wins.pc / fights, "aria-hidden": "true" }),
    h("p", `Falls: ${risks.join(" · ")}`),
    guesses.length > 0 &&
      h("p.doubt", `Guessed: ${guesses.slice(0, 4).join(", ")}${guesses.length > 4 ? ", …" : ""}`),
    ...warnings.map((warning) => h("p.doubt", `${warning}.`)),
    h("p.dim", `From ${fights} simulated fights. ${capital(tactic)}`),
  ];
}
