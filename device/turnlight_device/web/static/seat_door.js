// Taking a seat: pick a character, show the code, and wait for the GM.

import { api } from "./api.js";
import { button } from "./controls.js";
import { fill, h, pause, same } from "./dom.js";
import { standing } from "./door.js";

/** Resolves once this phone is let in. */
export async function sitDown(app) {
  const show = (...content) =>
    fill(app, h("div.welcome", h("div.lamp"), h("h1", "Turnlight"), content));
  const choice = ({ name, taken }) =>
    button([h("bdi", name), taken && h("small.dim", "has a phone")], () =>
      api("seat/knock", { character: name }),
    );
  let before;
  let asked = false;
  for (;;) {
    const now = await standing("seat/door");
    if (now.inside) return;
    if (!same(now, before) && now.code) {
      show(h("div.code", now.code), h("p", "The GM lets you in from ", h("b", "MENU › Phones"), "."));
    } else if (!same(now, before)) {
      show(h("p", asked ? "Not let in. You can ask again." : "Who are you?"), now.characters.map(choice));
    }
    asked ||= Boolean(now.code);
    before = now;
    await pause(400);
  }
}
