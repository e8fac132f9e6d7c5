// The GM's log, the newest line first.

import { openAmend } from "./amend.js";
import { api } from "./api.js";
import { button } from "./controls.js";
import { fill, h, pause, when } from "./dom.js";
import { FIGHT_REPORTS, openReports } from "./downloads.js";
import { pill } from "./order.js";
import { store } from "./store.js";

const PAGE = 40;

export function logPane() {
  const list = h("div.lines");
  const files = button("Recap and sheets", () =>
    openReports(store.fight.name, FIGHT_REPORTS, store.fight.id),
  );
  const amend = button("Amend", openAmend);
  let wanted = PAGE;
  let drawn;
  let busy = false;

  async function update() {
    const now = `${store.fight?.frame} ${wanted}`;
    amend.hidden = files.hidden = !store.fight;
    if (busy || now === drawn) return;
    busy = true;
    try {
      const { lines, more } = await api(`log?lines=${wanted}`);
      const earlier = () => ((wanted *= 3), update());
      fill(
        list,
        lines.map(entry),
        more && button("Earlier", earlier, "quiet"),
        !lines.length && h("p.dim", "Nothing has happened yet."),
      );
      drawn = now;
    } catch {
      return; // The next state tries again.
    } finally {
      await pause(250); // A run of presses costs the table one reading, not one each.
      busy = false;
    }
    update();
  }

  const heading = h("div.heading", h("h3", "Log"), amend, files);
  return { node: h("section.pane.log", heading, list), update };
}

const entry = ({ text, detail, ruling, secret }) =>
  h(
    `p${when(detail, "dim")}`,
    text,
    " ",
    ruling && pill("ruling"),
    secret && pill("secret", "mark"),
  );
