// Forms drawn from a system's own fields. Each widget has a `node`, and a `read` that gives
// undefined when it is blank.

import { button, drawer, handler, segments, select } from "./controls.js";
import { fill, h, label, same, summary, when } from "./dom.js";

const simple = (shape) => ["number", "text", "choice", "switch"].includes(shape.type);
const blank = (value) => value === undefined || value === null || value === "";
let lists = 0;

const WIDGETS = {
  number(shape, value) {
    const mode = shape.low === null || shape.low < 0 ? null : shape.whole ? "numeric" : "decimal";
    const node = h("input", {
      type: "number",
      step: "any",
      inputMode: mode,
      ...shown(shape, value),
    });
    return { node, read: () => (node.value === "" ? undefined : Number(node.value)) };
  },

  text(shape, value) {
    const list = shape.values?.length
      ? h(
          "datalist",
          { id: `words-${++lists}` },
          shape.values.map((word) => h("option", word)),
        )
      : null;
    const input = h("input", {
      autocapitalize: shape.name === "name" ? "words" : "off",
      list: list?.id,
      ...shown(shape, value),
    });
    return { node: [input, list], read: () => input.value.trim() || undefined };
  },

  choice(shape, value) {
    const options = shape.values.map((word, at) => [at, shape.labels?.[at] ?? label(word)]);
    const at = shape.values.indexOf(value ?? shape.default);
    const node = select(
      [...(shape.optional || at < 0 ? [[-1, shape.blank ?? "—"]] : []), ...options],
      at,
    );
    return { node, read: () => shape.values[node.value] };
  },

  switch(shape, value) {
    if (shape.optional) {
      const node = select(
        [
          ["", "—"],
          ["true", "Yes"],
          ["false", "No"],
        ],
        String(value ?? shape.default ?? ""),
      );
      return { node, read: () => (node.value ? node.value === "true" : undefined) };
    }
    const node = h("input", { type: "checkbox", checked: Boolean(value ?? shape.default) });
    return { node, read: () => node.checked };
  },

  group(shape, value) {
    const { node, read } = fieldset(shape.fields, value ?? shape.default ?? {});
    return {
      node,
      read: () => (shape.optional && same(read().values, {}) ? undefined : read().values),
    };
  },

  list(shape, value) {
    const items = value ?? shape.default ?? [];
    if (shape.item.type === "text" && !items.some((text) => text.includes(","))) {
      const node = h("input", {
        value: items.join(", "),
        placeholder: "With commas between",
        autocapitalize: "off",
      });
      return {
        node,
        plain: true,
        read: () =>
          node.value
            .split(",")
            .map((text) => text.trim())
            .filter(Boolean),
      };
    }
    const { node, read } = rows(items, (item) =>
      simple(shape.item) ? widget(shape.item, item) : folded(shape.item, item),
    );
    return { node, read: () => read().filter((item) => item !== undefined) };
  },

  table(shape, value) {
    const { node, read } = rows(
      Object.entries(value ?? shape.default ?? {}),
      ([name, item] = []) => {
        const [key, held] = [
          widget({ ...shape.key, prompt: "Name" }, name),
          widget({ ...shape.item, prompt: "Value" }, item),
        ];
        // Half a row goes to the table as it is, which says what is missing.
        const pair = () =>
          blank(key.read()) && blank(held.read())
            ? undefined
            : [key.read() ?? "", held.read() ?? ""];
        return {
          node: h(`div.pair${when(!simple(shape.item), "tall")}`, key.node, held.node),
          read: pair,
        };
      },
    );
    return { node, read: () => Object.fromEntries(read().filter(Boolean)) };
  },

  either(shape, value) {
    const given = value ?? shape.default;
    const fits = (way) => simple(way) === (given === null || typeof given !== "object");
    const first = Math.max(0, shape.ways.findIndex(fits));
    const ways = shape.ways.map((way, at) =>
      widget({ ...way, optional: shape.optional }, at === first ? given : undefined),
    );
    const holder = h("div", ways[first].node);
    const names = shape.ways.map((way, at) => [at, simple(way) ? "One figure" : "In detail"]);
    const chooser = segments(names, first, (at) => fill(holder, ways[at].node));
    return { node: h("div.either", chooser, holder), read: () => ways[chooser.value].read() };
  },
};

const widget = (shape, value) => WIDGETS[shape.type](shape, value);

/** A default stands as the placeholder, so that what somebody chose stands out. */
function shown(shape, value) {
  const usual = !shape.required && same(value, shape.default);
  const placeholder = String(shape.default ?? shape.prompt ?? "");
  return {
    value: blank(value) || usual ? "" : value,
    placeholder,
    required: shape.required,
    autocomplete: "off",
  };
}

/** An entry of a list, closed to one line. Its form is drawn only when it is opened. */
function folded(shape, value) {
  const node = h(
    "details",
    { open: value === undefined },
    h("summary", value ? (value.name ?? summary(value)) || "…" : "New"),
  );
  let inner;
  const open = () => {
    if (inner || !node.open) return;
    inner = widget(shape, value);
    node.append(h("div", inner.node));
  };
  node.addEventListener("toggle", open);
  open();
  return { node, read: () => (inner ? inner.read() : value) };
}

function rows(items, make) {
  const made = new Set();
  const list = h("div.rows");
  const add = (item) => {
    const one = make(item);
    const drop = button("✕", () => (made.delete(one), row.remove()), "quiet", {
      "aria-label": "Remove",
    });
    const row = h("div.entry", h("div", one.node), drop);
    made.add(one);
    list.append(row);
    return row;
  };
  items.forEach((item) => add(item));
  const more = button("+ Add", () => add().querySelector("input, select")?.focus(), "quiet.more");
  return { node: h("div", list, more), read: () => [...made].map((one) => one.read()) };
}

/** `read` gives the `changes` (null for one that was cleared), and the `values` with them made. */
export function fieldset(fields, values) {
  const parts = fields.map((field) => {
    const one = widget(field, values[field.name]);
    return { field, one, first: one.read() };
  });
  const draw = ({ field, one }) => {
    const hint = field.hint && h("small", field.hint);
    const about = { "data-field": field.name };
    if (simple(field) || one.plain)
      return h(`label.field.${field.type}`, about, h("span", label(field.name)), one.node, hint);
    const now = values[field.name] ?? field.default;
    const size = field.type === "group" ? 0 : Object.keys(now ?? {}).length;
    const open = field.type !== "group" && size > 0 && size <= 10 && !same(now, field.default);
    return h(
      "details.field.nest",
      { ...about, open },
      h("summary", label(field.name), size > 0 && h("span.pill", size), hint),
      one.node,
    );
  };
  function read() {
    const changed = parts.filter(({ one, first }) => !same(one.read(), first));
    const changes = Object.fromEntries(
      changed.map(({ field, one }) => [field.name, one.read() ?? null]),
    );
    const kept = Object.entries({ ...values, ...changes }).filter(([, value]) => value !== null);
    return { changes, values: Object.fromEntries(kept) };
  }
  return { node: h("div.fields", parts.map(draw)), read };
}

/** The same fields, with what a campaign gives in place of the rules' own defaults. */
export function inheriting(fields, given = {}) {
  return fields.map((field) =>
    field.name in given && !field.required ? { ...field, default: given[field.name] } : field,
  );
}

/** `save` gets what `fieldset` reads. If it fails, the form stays open as it was. */
export function formDrawer(title, fields, values, save, ...buttons) {
  const { node, read } = fieldset(fields, values);
  const onsubmit = handler(async () => {
    await save(read());
    dialog.close();
  });
  const form = h(
    "form.long",
    { onsubmit },
    node,
    h("div.actions.stuck", buttons, h("button.primary", "Save")),
  );
  const unfold = (inner) => {
    for (let part = inner; part; part = part.parentElement.closest("details"))
      if (part !== inner) part.open = true;
  };
  form.addEventListener("invalid", (event) => unfold(event.target), true);
  const dialog = drawer(title, form);
  dialog.classList.add("wide");
  return dialog;
}
