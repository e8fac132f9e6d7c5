// Buttons, drawers and messages.

import { capital, fill, h, when } from "./dom.js";

export const DOUBLE_TAP_MS = 300; // As on the console.
let toastTimer;
const toastNode = h("div.toast", { role: "status" });

export function toast(text, bad = false) {
  if (!text) return;
  toastNode.textContent = capital(text);
  toastNode.classList.toggle("bad", bad);
  // An open drawer covers all that is outside it.
  (topDrawer() ?? document.body).append(toastNode);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastNode.remove(), bad ? 9000 : 3500);
}

/** A handler that runs once at a time, and shows what goes wrong. */
export function handler(work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    const node = event?.currentTarget;
    busy = true;
    if (toastNode.matches(".bad")) toastNode.remove(); // It was about the last try.
    node?.setAttribute("aria-busy", "true");
    try {
      await work(event);
    } catch (error) {
      if (error.status === undefined) reportError(error);
      toast(error.message, true);
    } finally {
      busy = false;
      node?.removeAttribute("aria-busy");
    }
  };
}

export function button(content, work, kind = "", more = {}) {
  return h(`button.${kind}`, { type: "button", onclick: handler(work), ...more }, content);
}

// The second half of a double tap must not land on whatever a closing drawer lays bare.
let deafTimer;
function deafen() {
  document.body.classList.add("deaf");
  clearTimeout(deafTimer);
  deafTimer = setTimeout(() => document.body.classList.remove("deaf"), DOUBLE_TAP_MS);
}

// Back closes a drawer, by way of one spare entry in the history. Taking that out again when the
// drawer closes would race with a change of tab, so it stays, and Back then passes over it.
const topDrawer = () => [...document.querySelectorAll("dialog[open]")].pop();
let spareAt = history.state?.spare ? location.href : null;
function catchBack() {
  if (!history.state?.spare) history.pushState({ spare: true }, "");
  spareAt = location.href;
}
window.addEventListener("popstate", () => {
  const wentBack = spareAt === location.href && !history.state?.spare;
  spareAt = history.state?.spare ? location.href : null;
  if (!wentBack) return;
  if (!topDrawer()) return history.back();
  topDrawer().close();
  if (topDrawer()) catchBack();
});

/** A sheet from the bottom of a phone, or in the middle of a laptop. It has `close()`. */
export function drawer(title, ...content) {
  const close = button("✕", () => dialog.close(), "quiet.close", { "aria-label": "Close" });
  const dialog = h(
    "dialog",
    h("header", h("h2", { tabIndex: -1, autofocus: true }, title), close),
    h("div.body", content),
  );
  // Its own close event comes a moment late, and a tap can get in first.
  dialog.close = () => (dialog.open && deafen(), HTMLDialogElement.prototype.close.call(dialog));
  dialog.addEventListener("close", () => {
    if (dialog.contains(toastNode))
      toast(toastNode.textContent, toastNode.classList.contains("bad"));
    dialog.remove();
  });
  // A stray tap beside a half-filled form must not throw it away.
  const firm = () => dialog.closest(".deaf") || dialog.querySelector("form.long");
  dialog.addEventListener("click", (event) => event.target === dialog && !firm() && dialog.close());
  // The second half of a double tap must not land on whatever has just appeared under the thumb.
  dialog.classList.add("deaf");
  setTimeout(() => dialog.classList.remove("deaf"), DOUBLE_TAP_MS);
  document.body.append(dialog);
  dialog.showModal();
  catchBack();
  return dialog;
}

export function closeDrawers(selector = "dialog") {
  for (const dialog of document.querySelectorAll(selector)) dialog.close();
}

export function confirmed(title, text, deed, kind = "danger") {
  return new Promise((resolve) => {
    const yes = button(deed, () => (resolve(true), dialog.close()), kind);
    const dialog = drawer(
      title,
      h("div", text),
      h(
        "div.actions",
        yes,
        button("Back", () => dialog.close()),
      ),
    );
    dialog.addEventListener("close", () => resolve(false));
  });
}

/** A drawer of choices, each [label, work, kind]. It closes once the work has gone well. */
export function menu(title, entries, ...intro) {
  const choice = ([text, work, kind]) =>
    button(text, async () => (await work(), dialog.close()), kind);
  const dialog = drawer(title, intro, h("div.choices", entries.filter(Boolean).map(choice)));
  return dialog;
}

/** One of a few, side by side. Read its `value`. */
export function segments(options, value, onChange = () => {}) {
  const node = h("div.segments", { role: "group" });
  const pick = async (key) => {
    await onChange(key);
    draw(key);
  };
  const draw = (chosen) => {
    node.value = chosen;
    fill(
      node,
      options.map(([key, text]) =>
        button(text, () => pick(key), "", { "aria-pressed": key === chosen }),
      ),
    );
  };
  draw(value);
  return node;
}

export function select(options, value, more = {}) {
  const node = h(
    "select",
    more,
    options.map(([key, text]) => h("option", { value: key }, text)),
  );
  node.value = value;
  return node;
}

/** One box and its button. The box is emptied once the work has gone well, by `enter()` too. */
export function line(placeholder, deed, work, more = {}) {
  const plain = { autocapitalize: "off", autocomplete: "off", spellcheck: false };
  const input = h("input", {
    placeholder,
    "aria-label": placeholder,
    required: true,
    ...plain,
    ...more,
  });
  const enter = async () => {
    if (!input.value.trim()) return;
    await work(input.value);
    input.value = "";
  };
  const form = h("form.line", { onsubmit: handler(enter) }, input, h("button", deed));
  return Object.assign(form, { input, enter });
}

export const section = (title, ...content) => h("section.part", h("h3", title), content);

/** A line of a list, to open by a tap, with buttons at its end. `about` may be [detail, doubt]. */
export function item(title, about, open, ...buttons) {
  const [detail, doubt] = [about].flat();
  const text = [
    h("bdi.name", title),
    detail && h("span.detail", detail),
    doubt && h("span.doubt", doubt),
  ];
  return h(
    `div.item${when(!open, "still")}`,
    open ? button(text, open, "open") : h("div.open", text),
    buttons,
  );
}

const LARGEST_FILE = 50 * 2 ** 20;

export function filePicker(text, work, largest = LARGEST_FILE) {
  const input = h("input", { type: "file", hidden: true, "aria-label": text });
  const opener = button(text, () => input.click());
  input.onchange = handler(async () => {
    const [file] = input.files;
    if (!file) return;
    opener.setAttribute("aria-busy", "true");
    try {
      if (file.size > largest)
        toast(`${file.name} is over the limit of ${largest / 2 ** 20} MB`, true);
      else await work(file);
    } finally {
      input.value = "";
      opener.removeAttribute("aria-busy");
    }
  });
  return [opener, input];
}
