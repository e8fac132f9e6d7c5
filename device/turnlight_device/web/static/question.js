// The open question, under the GM's thumb.

import {
  button,
  closeDrawers,
  confirmed,
  DOUBLE_TAP_MS,
  handler,
  menu,
  segments,
  toast,
} from "./controls.js";
import { capital, fill, h, when } from "./dom.js";
import { headline, outcome, pill, token } from "./order.js";
import { afterwards } from "./review.js";
import { correct, send, step, store } from "./store.js";

const ONE_TAP = 21; // So many numbers each get a button; more get a keypad.
const ACTIONS = 6; // On a phone, more of a turn's actions would crowd out the order.
const roomy = matchMedia("(min-width: 700px) and (min-height: 600px)");

export function questionDock() {
  const news = h("p.news", { "aria-live": "polite" });
  const [hands, asking, keys] = [h("div.hands"), h("div.asking"), h("div.keys")];
  const node = h("div.dock", news, hands, asking, keys);
  let picked = null; // Of several who are asked at once.
  let drawn = "";
  let frame = 0;
  let guard;
  let number = null;

  const current = () =>
    store.fight.prompts.find((one) => one.name === picked) ?? store.fight.prompts[0];

  async function answer(value, option, choice = {}) {
    if (node.classList.contains("deaf")) return;
    const overrule = Boolean(option?.blocked);
    const given = { frame, prompt: current().index, value, ...choice, overrule };
    if (
      given.overrule &&
      !(await confirmed(`Overrule: ${option.label}?`, capital(option.blocked), "Overrule"))
    )
      return;
    picked = null;
    await send("answer", given);
  }

  function face(option) {
    const detail = option.blocked || option.hint;
    const check = option.checked !== null && h(`span.check${when(option.checked, "on")}`);
    const small = option.hidden ? h("small", pill("hidden", "mark"), " ", detail) : detail && h("small", detail);
    return [
      check,
      "pc" in option && token(option),
      h("span.words", h("bdi", option.label), small),
    ];
  }

  const kind = (option) => `option${when(option.blocked, "blocked")}`;

  function ask(prompt, prompts) {
    const likely = (option) => when(option.key === prompt.start, "likely");
    const choice = (option) =>
      button(face(option), () => answer(option.key, option), kind(option) + likely(option), {
        "aria-pressed": option.checked,
      });
    const routine = (one, kind) =>
      one && button(one.label, () => answer(one.choice.value, null, one.choice), kind);
    const pick = (name) => {
      picked = name;
      update();
    };
    const shown = besideUndo(prompt) ? [] : split(prompt).shown;
    const terse = shown.length === 3 && shown.every((one) => !one.who && one.label.length < 13);
    const text = prompt.text && h("b", prompt.text);
    number = prompt.kind === "number" ? numbers(prompt, answer) : null;
    return [
      headline(
        prompt.name,
        prompt.headline,
        prompt.seat && pill(`seat ${prompt.seat}`),
        (prompt.kind === "sealed" || prompt.private) && pill("secret", "mark"),
      ),
      prompts.length > 1 &&
        segments(
          prompts.map((one) => [one.name, one.name]),
          prompt.name,
          pick,
        ),
      (text || prompt.hint) && h("p.asked", text, " ", h("span.dim", prompt.hint)),
      prompt.usual && h("div.usual", routine(prompt.usual, "primary"), routine(prompt.miss)),
      h("div.answers", number?.node, h(`div.options${when(terse, "three")}`, shown.map(choice))),
    ];
  }

  function bottomRow(fight, prompt) {
    const rest = prompt ? split(prompt).rest : [];
    const more = () => {
      const entries = rest.map((option) => [
        face(option),
        () => answer(option.key, option),
        kind(option),
      ]);
      menu(prompt.name, entries).classList.add("of-question");
    };
    const done = prompt?.done;
    const lone = prompt && besideUndo(prompt);
    return [
      button("Undo", () => step("undo"), "", { disabled: !fight.can_undo }),
      fight.can_redo && button("Redo", () => step("redo")),
      rest.length > 0 && button("More", more),
      lone && button(face(lone), () => answer(lone.key, lone), `${kind(lone)}.wide`),
      done &&
        button(
          face(done),
          () => answer(done.key, done),
          `${kind(done)}.wide${when(isMain(prompt), "primary")}`,
        ),
      number?.enter,
      !prompt && afterwards(fight),
    ];
  }

  function update() {
    const { fight } = store;
    node.hidden = !fight;
    if (!fight) return;
    const prompt = current();
    // While the question stays the same, so does a half-typed number.
    const question = JSON.stringify([
      fight.id,
      fight.answers,
      fight.prompts,
      prompt?.index,
      roomy.matches,
    ]);
    if (question !== drawn) {
      if (drawn && fight.frame !== frame) {
        node.classList.add("deaf"); // A double tap must not answer the next question too.
        clearTimeout(guard);
        guard = setTimeout(() => node.classList.remove("deaf"), DOUBLE_TAP_MS);
      }
      drawn = question;
      number = null;
      closeDrawers("dialog.of-question");
      fill(
        asking,
        prompt ? ask(prompt, fight.prompts) : h("div.headline", h("h2", outcome(fight))),
      );
      asking.querySelector(".option.likely")?.scrollIntoView({ block: "center" });
    }
    node.dataset.frame = frame = fight.frame;
    news.textContent = fight.news;
    const raised = fight.combatants.filter((who) => fight.hands.includes(who.id));
    fill(
      hands,
      raised.map((who) =>
        button(
          `Let ${who.name} react`,
          () => correct("call", { errand: "react", who: who.id }),
          "call",
        ),
      ),
      fight.winner &&
        !fight.over &&
        button(`${outcome(fight)}: end the fight`, () => correct("end"), "call"),
    );
    fill(keys, bottomRow(fight, prompt));
  }

  roomy.addEventListener("change", update);
  return { node, update };
}

/** Whether Done is the likeliest answer. In a sealed choice it is one like any other. */
const isMain = ({ kind, done, usual }) =>
  !usual && !["number", "sealed"].includes(kind) && done.key !== "cancel";

/** A number's one alternative, such as "Roll for me", takes the room of a missing Done. */
const besideUndo = (prompt) =>
  prompt.kind === "number" && !prompt.done && prompt.options.length === 1 && split(prompt).shown[0];

function split({ options, kind }) {
  const listed = options.filter((option) => !option.unlisted);
  const usual = listed.filter((option) => !option.rare);
  const all = roomy.matches || !usual.length || kind === "pick" || kind === "sealed";
  const shown = all ? listed : usual.slice(0, kind === "turn" ? ACTIONS : undefined);
  return { shown, rest: options.filter((option) => !shown.includes(option)) };
}

function numbers({ low, high, ceiling, start }, answer) {
  const shown = (n) => String(n).replace("-", "−");
  if (high - low < ONE_TAP) {
    const every = Array.from({ length: high - low + 1 }, (_, at) => low + at);
    const more = () => {
      const keypad = numbers({ low, high: ceiling, start: high }, answer);
      node.replaceWith(h("div", keypad.node, keypad.enter));
    };
    const node = h(
      `div.pad${when(every.length > 18, "seven")}`,
      every.map((n) => button(shown(n), () => answer(n), when(n === start, "likely"))),
      ceiling > high && button("…", more, "", { "aria-label": "A higher total" }),
    );
    return { node };
  }
  // The phone's own keyboard would cover the question; a laptop's works in the box.
  const box = h("input.dial", {
    placeholder: shown(start),
    inputMode: "none",
    "aria-label": `From ${low} to ${high}`,
  });
  const enter = () => {
    const typed = box.value.trim().replace("−", "-");
    if (!/^(-?\d{1,9})?$/.test(typed)) return toast(`Give a number from ${low} to ${high}`, true);
    return answer(typed ? Number(typed) : start);
  };
  const key = (text, change) =>
    h("button", { type: "button", onclick: () => (box.value = change(box.value)) }, text);
  const digit = (n) => key(n, (typed) => typed + n);
  const sign = key("±", (typed) => (typed.startsWith("−") ? typed.slice(1) : `−${typed}`));
  sign.disabled = low >= 0;
  const node = h(
    "form.keypad",
    { onsubmit: handler(enter) },
    h("div.readout", box, h("span.dim", `${shown(low)} to ${shown(high)}`)),
    h(
      "div.pad",
      [1, 2, 3, 4, 5].map(digit),
      key("⌫", (typed) => typed.slice(0, -1)),
      [6, 7, 8, 9, 0].map(digit),
      sign,
    ),
  );
  if (matchMedia("(pointer: fine)").matches && !document.querySelector("dialog"))
    queueMicrotask(() => box.focus());
  return { node, enter: button("Enter", enter, "wide.primary") };
}
