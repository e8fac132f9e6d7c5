// Menu: what the GM does less often.

import { api } from "./api.js";
import { openArrivals } from "./arrivals.js";
import { button, confirmed, drawer, line, section, segments } from "./controls.js";
import { h } from "./dom.js";
import { editInFight } from "./fight_forms.js";
import { correct, forget, send, store } from "./store.js";

const LEVELS = [
  ["turns", "Order only"],
  ["books", "Bookkeeping"],
  ["full", "Full rules"],
];

const PACES = [
  ["brisk", "Brisk"],
  ["steady", "Ask everything"],
];

export function openMenu() {
  const { fight } = store;
  const once = (text, work, kind) => button(text, async () => (await work(), dialog.close()), kind);
  const scene = (field) => (value) => correct("scene", { field, value });
  const command = async (text) => {
    await send("command", { fight: fight.id, frame: store.fight.frame, line: text });
    dialog.close();
  };
  const timers = [...new Set([0, 15, 30, 60, 120, fight?.timer ?? 0])].sort((a, b) => a - b);
  const own = h("span", "This browser");
  api("browser").then(
    ({ name }) => own.append(` · ${name}`),
    () => {},
  );
  const dialog = drawer(
    fight?.name ?? "Turnlight",
    section(
      own,
      h(
        "div.choices",
        h("a.button", { href: "/table", target: "_blank" }, "Table view"),
        button("Sign out", leave),
      ),
    ),
    fight && section("Command", line("hurt Raider 4", "Do it", command)),
    fight?.over === false && [
      section("The device keeps", segments(LEVELS, fight.level, scene("level"))),
      section("Pace", segments(PACES, fight.pace, scene("pace"))),
      section(
        "Turn timer",
        segments(
          timers.map((n) => [n, n ? `${n} s` : "Off"]),
          fight.timer,
          scene("timer"),
        ),
      ),
      section(
        "The fight",
        h(
          "div.choices",
          Object.entries(fight.errands).map(([errand, text]) =>
            once(text, () => correct("call", { errand })),
          ),
          fight.passed.map((text, index) =>
            once(text, () => send("passed", { frame: fight.frame, index })),
          ),
          once("House rules", () => editInFight()),
          once("Add someone", openArrivals),
          once("End fight", () => correct("end"), "danger"),
        ),
      ),
    ],
  );
  dialog.classList.add("of-fight");
}

async function leave() {
  if (
    await confirmed("Sign out?", "The console will have to let this browser in again.", "Sign out")
  ) {
    await api("leave", {});
    forget();
  }
}
