// Files to take away: recaps and sheets.

import { request } from "./api.js";
import { button, drawer, segments } from "./controls.js";
import { h } from "./dom.js";

export const FIGHT_REPORTS = [
  ["recap", "Recap", "To share: no spoilers"],
  ["gm-log", "Full log", "Secrets and rulings"],
  ["sheet", "State sheet", "For the players"],
  ["gm-sheet", "GM's state sheet", "To go on with on paper"],
];
export const PARTY_REPORTS = [
  ["party", "Party sheet", "For the players"],
  ["gm-party", "With the monsters", "For the GM"],
];

export async function download(path, fields) {
  const response = await request(path, fields);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function openReports(title, kinds, fight = null, ...more) {
  const formats = [
    ["pdf a4", "A4 PDF"],
    ["pdf letter", "Letter"],
    ["html a4", "HTML"],
    ["md a4", "Markdown"],
    ["txt a4", "Text"],
  ];
  const chosen = segments(formats, localStorage.getItem("format") ?? "pdf a4", (key) =>
    localStorage.setItem("format", key),
  );
  const choice = ([kind, text, hint]) => {
    const fetchIt = () => {
      const [format, paper] = chosen.value.split(" ");
      return download("report", { kind, title, fight, format, paper });
    };
    return button(h("span.words", h("bdi", text), h("small", hint)), fetchIt, "option");
  };
  drawer(title, chosen, h("div.choices", kinds.map(choice)), more);
}
