// Adding someone in mid-fight.

import { api, query } from "./api.js";
import { suggestions } from "./bestiary.js";
import { button, drawer, handler, line } from "./controls.js";
import { fill, h } from "./dom.js";
import { describe, entryFields } from "./entries.js";
import { formDrawer } from "./forms.js";
import { correct, send, store } from "./store.js";

export function openArrivals() {
  const { id: fight, system, campaign, combatants } = store.fight;
  const known = h("div.choices");
  const add = async (fields) => {
    await correct("add", { fields });
    dialog.close();
  };
  const typed = async (text) => {
    await send("arrive", { fight, line: text });
    dialog.close();
  };
  const byForm = async () => {
    formDrawer("A late arrival", await entryFields(system), {}, ({ values }) =>
      add(values),
    ).classList.add("of-fight");
  };
  const box = line("3x Raider hp 8 hidden", "Add", typed);
  const dialog = drawer(
    "Who arrives?",
    known,
    h(
      "div.choices",
      button("A foe", () => add({ name: "Foe" })),
      button("A hidden foe", () => add({ name: "Foe", hidden: true })),
      button("An ally", () => add({ name: "Ally", side: "pc" })),
      button("With a full sheet…", byForm),
    ),
    suggestions(box, system, add),
    box,
  );
  dialog.classList.add("of-fight");

  async function offerTheCampaign() {
    const { party, monsters } = (await api(query("campaign", { name: campaign }))).campaign;
    const late = party.filter(
      ({ entry, dead }) => !dead && !combatants.some((who) => who.name === entry.name),
    );
    const choice = (entry, usual = {}) => {
      const [name, facts] = describe(entry);
      return button(
        h("span.words.brief", h("bdi", name), h("small", facts)),
        () => add({ ...usual, ...entry }),
        "option",
      );
    };
    fill(
      known,
      late.map(({ entry }) => choice({ ...entry, side: "pc" })),
      monsters.map((entry) => choice(entry, { side: "npc" })),
    );
  }

  if (campaign) handler(offerTheCampaign)();
}
