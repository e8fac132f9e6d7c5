// The review after a fight: what carries into the campaign.

import { api } from "./api.js";
import { handler } from "./controls.js";
import { h } from "./dom.js";
import { onState, send } from "./store.js";

/** The keys under a finished fight. Review is among them only while one waits. */
export function afterwards(fight) {
  const review = h("a.button.wide.primary", { href: "#campaign", hidden: true }, "Review");
  const next = h("a.button.wide.primary", { href: "#prepare" }, "New fight");
  const look = async () => {
    const reviews = await api("campaign/reviews").catch(() => []);
    review.hidden = !reviews.some((one) => one.fight === fight.id);
    next.classList.toggle("primary", review.hidden);
  };
  const stop = onState(() => (next.isConnected ? look() : stop()));
  look();
  return [review, next];
}

export function reviewForm(review) {
  const onsubmit = handler(() => send("campaign/review", review));
  return h(
    "form.review",
    { onsubmit },
    h("h3", `Review · ${review.campaign}`),
    h("h2", "What carries over from ", h("bdi", review.name), "?"),
    !review.ended && h("p.note", "One side has won, though the fight has not been ended."),
    review.characters.map(({ name, changes }) =>
      h("div", h("bdi.name", name), changes.map(changeRow)),
    ),
    h("button.primary", "Accept what is ticked"),
  );
}

/** Writes the GM's decisions into `change`. */
function changeRow(change) {
  const box = h("input", {
    type: "checkbox",
    checked: change.carried,
    onchange: () => (change.carried = box.checked),
  });
  const tick = h("label", box, change.label);
  if (!Number.isInteger(change.after)) return h("div.change", tick, h("span.dim", change.detail));
  const oninput = () => {
    change.after = Number(figure.value);
    change.carried = box.checked = true;
  };
  const figure = h("input", {
    type: "number",
    required: true,
    value: change.after,
    "aria-label": change.label,
    oninput,
  });
  return h(
    "div.change",
    tick,
    change.before !== null && h("span.dim", `${change.before} →`),
    figure,
  );
}
