// Getting in: ask, show the code, and wait for the console.

import { api } from "./api.js";
import { button } from "./controls.js";
import { alarm, fill, h, pause } from "./dom.js";

export async function standing(door = "door") {
  for (;;) {
    try {
      const now = await api(door);
      alarm("");
      return now;
    } catch {
      alarm("Reconnecting to the table…");
      await pause(1000);
    }
  }
}

/** Resolves once this browser is let in. */
export async function getIn(app) {
  const show = (...content) =>
    fill(app, h("div.welcome", h("div.lamp"), h("h1", "Turnlight"), content));
  let note = "";
  let now = await standing();
  while (!now.inside) {
    if (!now.code) {
      now = await new Promise((resolve) =>
        show(
          h("p", note || "Who is this?"),
          button("I'm the GM", async () => resolve(await api("knock", {})), "primary"),
          h("a.button", { href: "/table" }, "Watch the table"),
        ),
      );
    }
    show(
      h("div.code", now.code),
      h(
        "p",
        "On the console, open ",
        h("b", "MENU › GM's page"),
        " and press ",
        h("b", "Let in"),
        ".",
      ),
      h("p.dim", "Let it in only if the console shows this same code."),
    );
    while (now.code && !now.inside) {
      await pause(500);
      now = await standing();
    }
    note = "This browser was not let in. You can ask again.";
  }
}
