// Score sheets, as on a paper pad: a row for each box and a column for each player.

import { sayWhyNot, tappable } from "./choices.js";
import { capital, h } from "./dom.js";
import { store } from "./store.js";
import { spaced } from "./words.js";
import { isValue } from "./zones.js";

const COLUMN_PIXELS = 62;
/** On a screen this narrow, the reader's sheet is folded in two if it has more boxes than this, to be seen whole. */
const [NARROW_PIXELS, MOST_UNFOLDED] = [700, 8];

function box(sheet, key, written, choices) {
  const tap = tappable(`${sheet.zone}#${key}`, choices);
  if (!tap) {
    const { turn, seat } = store.frame.play;
    const isOwn = turn && !choices.isStill && (sheet.owner ?? seat) === seat;
    const why = { "aria-disabled": "true", tabindex: -1, onclick: () => sayWhyNot(key) };
    const words = `${spaced(key)}: ${written || "empty"}`;
    return isOwn
      ? h("td.open", null, h("button.cell", { ...why, "aria-label": words }, written))
      : h("td", null, written);
  }
  const { writes, besides } = sheet.previews?.[key] ?? {};
  const words = [spaced(key), writes && `scores ${writes}`, besides].filter(Boolean).join(", ");
  const shown = [writes ?? (written || "✎"), besides && [" ", h("small", null, besides)]];
  return h("td.open", null, h("button.box", { ...tap, "aria-label": words }, shown));
}

function paper(title, heads, rows) {
  const head = heads.length > 0 && h("thead", null, h("tr", null, h("th", { scope: "col" }, title), heads));
  return h("table.paper", null, head || h("caption", null, title), h("tbody", null, rows));
}

function row(name, cells, is) {
  return h("tr", { is }, h("th", { scope: "row" }, capital(spaced(name))), cells);
}

export function sharedSheet(sheet, choices) {
  return paper(
    sheet.label,
    [],
    sheet.entries.map(([key, written]) => row(key, box(sheet, key, written, choices))),
  );
}

/** The players' sheets with their totals, on as many pages as the screen needs. `order` has the reader first. */
export function playerSheets(play, items, choices, order) {
  const { players, score_label } = play.board;
  const room = Math.max(2, Math.floor((Math.min(innerWidth, 760) - 150) / COLUMN_PIXELS));
  const length = items.own[0].flatMap((item) => item.entries ?? []).length;
  const isFolded = play.seat != null && innerWidth < NARROW_PIXELS && length > MOST_UNFOLDED;
  const rest = order.slice(isFolded ? 1 : 0);
  const size = Math.ceil(rest.length / Math.ceil(rest.length / room));
  const pages = isFolded ? [[play.seat]] : [];
  for (let from = 0; from < rest.length; from += size) pages.push(rest.slice(from, from + size));
  return pages.map((seats, page) => {
    const across = (at, cell) => seats.map((seat) => cell(items.own[seat].filter(isWritten)[at]));
    const written = items.own[seats[0]].filter(isWritten);
    const boxes = written.flatMap((item, at) =>
      (item.entries ?? []).map(([key], line) =>
        row(
          key,
          across(at, (sheet) => box(sheet, key, sheet.entries[line][1], choices)),
        ),
      ),
    );
    const sums = written.map((item, at) => {
      const cells = across(at, (each) => h("td", null, each.text));
      return !item.entries && row(item.label, cells, { sum: true });
    });
    const scores = seats.map((seat) => h("td", null, players[seat].score));
    const heads = seats.map((seat) =>
      h("th", { scope: "col", is: { moving: players[seat].moving } }, players[seat].name),
    );
    const title = written.find((item) => item.entries).label;
    const total = row(score_label, scores, { total: true });
    if (!isFolded || page > 0) return paper(title, heads, [boxes, sums, total]);
    const half = Math.floor(length / 2);
    const halves = [paper(title, [], [boxes.slice(0, half), sums]), paper(title, [], [boxes.slice(half), total])];
    return h("div.folded", null, halves);
  });
}

export function isWritten(item) {
  return Boolean(item.entries) || isValue(item);
}
