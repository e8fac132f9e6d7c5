// Changing a past damage or healing, and keeping what followed.

import { api } from "./api.js";
import { button, drawer, item, line } from "./controls.js";
import { h } from "./dom.js";
import { send, store } from "./store.js";

export async function openAmend() {
  const fight = store.fight.id;
  const wounds = await api("wounds");
  const change = (wound) => () => {
    const amend = async (amount) => {
      await send("amend", { fight, wound: wound.id, amount: Number(amount) });
      dialog.close();
      list.close();
    };
    const dialog = drawer(
      wound.told,
      line("It should be", "Amend", amend, { type: "number", inputMode: "numeric", min: 0 }),
      button("Strike it out", () => amend(0), "danger"),
    );
    dialog.classList.add("of-fight");
  };
  const list = drawer(
    "Which was wrong?",
    wounds.map((wound) => item(wound.told, wound.when, change(wound))),
    !wounds.length && h("p.dim", "Nobody has been hurt or healed."),
  );
  list.classList.add("of-fight");
}
