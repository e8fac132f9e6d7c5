// A player's phone: the seat's four buttons, and what a screen of their own can add.

import { api } from "./api.js";
import { button, DOUBLE_TAP_MS, drawer, toast } from "./controls.js";
import { alarm, fill, h, label, summary, when } from "./dom.js";
import { watch } from "./live.js";
import { outcome, pill, rowClasses, rowParts, token } from "./order.js";
import { sitDown } from "./seat_door.js";

const app = document.getElementById("app");
const KEYS = ["a", "b", "c", "done"];
const PAD = [..."123456789", "⌫", "0", "OK"];
const BUZZ = { you: [180, 80, 180], next: [70] };
let shown;
let typed = "";
let typedAt; // The stamp of its question. It outlasts the GM's menu.
let deafTimer;

const signal = (state) => (state.asked ? "you" : state.lamps.includes("next") ? "next" : "");
const touch = (what) => api("seat/touch", { stamp: shown.stamp, ...what });
const hasNumber = () => shown.pad && /\d/.test(typed);
const leave = () => api("seat/leave", {});
const enter = () => touch({ number: Number(typed) });

function draw() {
  const { fight, asked, pad, entries, lines } = shown;
  const top = app.querySelector("main")?.scrollTop ?? 0;
  fill(
    app,
    header(),
    h(
      "main",
      fight && !fight.over && !fight.own.length && !asked && button("Pick a character", leave, "primary"),
      fight?.news && h("p.news", { "aria-live": "polite" }, fight.news),
      fight?.own.filter(unlisted).map(hand),
      shown.question && h("h3", shown.question),
      lines.map((line) => h("p.dim", line)),
      pad && numberPad(),
      entries.length > 0 && h("div.entries", entries.map(entry)),
      !asked && fight && h("div.order", fight.rows.map((row) => h(`div${rowClasses(row)}`, rowParts(row)))),
    ),
    h("footer", KEYS.map(key)),
  );
  app.querySelector("main").scrollTop = top;
}

function header() {
  const { fight, seat } = shown;
  const own = fight?.own.find((one) => one.name === shown.title) ?? fight?.own[0];
  const waiting = fight?.over ? outcome(fight) : fight ? `Waiting for ${fight.waits_for}` : "No fight yet";
  const name = shown.title || own?.name || `Seat ${seat}`;
  const status = { you: "You!", next: "You’re next" }[signal(shown)];
  document.title = status ? `${status} · Turnlight` : "Turnlight";
  return h(
    `header.seat${seat}${when(signal(shown), signal(shown))}`,
    h("div.top", h("h2", h("bdi", name)), h("b", own?.health), button("Sheet", sheet)),
    h("div.status", { role: "status" }, h("b", status ?? waiting), own?.tags.map((tag) => pill(tag)), h("span.corner", fight?.corner), fight?.card && h("span.card", fight.card)),
  );
}

function numberPad() {
  const press = (sign) => {
    if (sign === "OK") return enter();
    if (sign === "±") typed = typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
    else typed = sign === "⌫" ? typed.slice(0, -1) : (typed + sign).slice(0, 7);
    draw();
  };
  const idle = { "⌫": !typed, OK: !hasNumber() };
  const one = (sign) => button(sign, () => press(sign), sign === "OK" ? "primary" : "", { disabled: Boolean(idle[sign]) });
  const figure = h(`output${when(!typed, "dim")}`, typed.replace("-", "−") || shown.number || "–");
  return h("div.numbers", shown.signed && one("±"), figure, PAD.map(one));
}

const entry = (item, at) =>
  button(
    [
      item.checked !== null && h("span.check", item.checked ? "✓" : ""),
      item.badge && token(item),
      h("bdi", item.label),
      h("small.dim", item.detail),
    ],
    () => touch({ entry: at }),
    "",
    { disabled: item.blocked },
  );

const unlisted = (who) => !shown.entries.some((item) => who.hand.includes(item.label));
const hand = (who) => who.hand.length > 0 && h("div.hand", who.hand.map((card) => h("span.card", card)));

function key(name, at) {
  const [text, lamp] = [shown.labels[at], shown.lamps[at]];
  const enters = hasNumber() && (name === "a" || name === "done");
  return button(
    [h("b", h("bdi", name.toUpperCase())), h("bdi", enters ? `Enter ${typed}` : text)],
    () => (enters ? enter() : touch({ key: name })),
    `key.${name}.lit-${enters ? "blink" : lamp}`,
    { disabled: !text && !enters },
  );
}

function sheet() {
  const figures = (who) =>
    Object.entries(who.stats)
      .map(([name, value]) => [label(name), summary({ "": value }).trim() || (value === true && "yes")])
      .filter(([, value]) => value)
      .map(([name, value]) => [h("dt", name), h("dd", value)]);
  drawer(
    `Seat ${shown.seat}`,
    shown.fight?.own.map((who) => [h("h3", h("bdi", who.name)), hand(who), h("dl", figures(who))]),
    button("Leave this seat", leave, "danger"),
  );
}

function show(state) {
  const before = shown;
  shown = state;
  app.dataset.stamp = state.stamp;
  if (state.asked && state.stamp !== typedAt) [typed, typedAt] = ["", state.stamp];
  const again = state.notice && state.stamp !== before?.stamp;
  if (again || state.notice !== before?.notice) toast(state.notice, true);
  const moved = before && (state.question !== before.question || state.asked !== before.asked);
  if (moved) {
    // The second half of a double tap must not land on the next question.
    app.classList.add("deaf");
    clearTimeout(deafTimer);
    deafTimer = setTimeout(() => app.classList.remove("deaf"), DOUBLE_TAP_MS);
    app.querySelector("main")?.scrollTo(0, 0);
  }
  const mayBuzz = navigator.userActivation?.hasBeenActive && signal(state);
  if (mayBuzz && before && signal(state) !== signal(before)) navigator.vibrate?.(BUZZ[signal(state)]);
  draw();
}

document.addEventListener("visibilitychange", () => {
  const options = { method: "POST", headers: { "X-Turnlight": "1" }, keepalive: true };
  if (document.hidden && shown) fetch("/api/seat/away", options).catch(() => {});
});

await sitDown(app);
watch("seat", {
  onState: show,
  onLine: (up) => alarm(up ? "" : "Reconnecting to the table…"),
  onShutOut: () => location.reload(),
});
