// The table view: the table's own screen, read-only, for a TV or a player who is far away.

import { alarm, fill, h, when } from "./dom.js";
import { watch } from "./live.js";
import { headline, memberLine, own, rowClasses, rowParts } from "./order.js";
import { body, picture, told } from "./stage.js";

const app = document.getElementById("app");
const KEYS = ["A", "B", "C", ""];
let shown;

function draw() {
  const { order, seat, story } = shown;
  const corner = [seat && `Seat ${seat}`, shown.headline.corner].filter(Boolean).join(" · ");
  const isEarlier = (line) => line.kind === "earlier";
  const news = story.filter((line) => !isEarlier(line));
  app.classList.toggle("fighting", order.rows.length > 0);
  fill(
    app,
    h(
      `header${when(seat, `seat${seat}`)}`,
      shown.alert && h("p.alert", { role: "alert" }, shown.alert),
      headline(shown.title, { ...shown.headline, corner }),
    ),
    h(
      "main",
      shown.question && h("p.asked", shown.question),
      body(shown.body),
      shown.tip && h("p.tip", shown.tip),
      picture(order.rows, shown.headline.card),
      h("div.latest", { "aria-live": "polite" }, news.map(told)),
    ),
    shown.buttons.some(Boolean) && h("footer", shown.buttons.map(key)),
    h("div.order", order.rows.map(turn), order.more > 0 && h("p.more", `+${order.more} more`)),
    h("div.history", story.filter(isEarlier).map(told)),
  );
  fit();
}

function turn(row) {
  const parts = rowParts(row);
  if (row.seat) parts.at(-1).append(h("span.seat", `Seat ${row.seat}`));
  return h(
    `div.turn${own(row)}${when(row.mark === "active", "active")}${when(row.next, "next")}`,
    h(`div${rowClasses(row)}`, parts),
    row.members.length > 0 && h("div.members", row.members.map(memberLine)),
  );
}

const key = (label, at) =>
  h(
    `div.key.key${at}${when(!label, "dark")}${when(label.length > 20, "long")}`,
    KEYS[at] && h("b", KEYS[at]),
    h("bdi", label),
  );

/** Nobody scrolls a TV, so whatever spills must shrink or move. */
function fit() {
  const [order, main, latest, history] = [".order", "main", ".latest", ".history"].map((part) =>
    app.querySelector(part),
  );
  const spills = (node) => node.scrollHeight > node.clientHeight + 1;
  for (const step of ["snug", "chips", "bare"]) if (spills(order)) order.classList.add(step);
  for (let size = 95; size > 50 && spills(order); size -= 5) order.style.fontSize = `${size}%`;
  latest.classList.toggle("many", latest.querySelectorAll(".result").length > 4);
  // Older arithmetic goes first, then the picture, and only then the last roll's.
  const sums = [...main.querySelectorAll(".sum")];
  const spares = [...sums.slice(0, -2), main.querySelector(".picture"), ...sums.slice(-2)];
  for (const spare of spares) if (spills(main)) spare?.remove();
  while (spills(main) && latest.firstChild) history.append(latest.firstChild);
}

function show({ screen }) {
  shown = screen;
  draw();
}

window.addEventListener("resize", () => shown && draw());
document.fonts.addEventListener("loadingdone", () => shown && draw());
watch("table", { onState: show, onLine: (up) => alarm(up ? "" : "Reconnecting to the table…") });
