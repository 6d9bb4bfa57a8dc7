// One thing on the table: a pile, a grid, a row of melds, some dice or a value.

import { choice, sayWhyNot, tappable } from "./choices.js";
import { capital, h, symbol } from "./dom.js";
import { face, label, picture } from "./pieces.js";
import { answer } from "./store.js";
import { isSuit, spaced, withSuits } from "./words.js";

const MOST_BACKS = 3;
const MOST_DICE = 6;

export function isValue(item) {
  return !(item.pieces || item.entries || item.piles || item.unseen);
}

export function isEmpty(item) {
  return isValue(item) ? !item.text : !item.columns && item.pieces?.every((each) => each.kind === "gap");
}

function isOpen(item, choices) {
  return item.pieces?.some((_, at) => choices.on.has(`${item.zone}#${at}`));
}

function zoneTap(item, choices) {
  if (isOpen(item, choices)) return null;
  const text = choices.handles.get(item.zone);
  if (!text) return tappable(item.zone, choices);
  return { is: { handle: true }, title: capital(text), ...choice(() => answer("move", { text })) };
}

/** A piece is a button while it can be tapped, and in the reader's own hand always. */
export function piece(item, at, choices, more) {
  const each = item.pieces[at];
  const key = `${item.zone}#${at}`;
  const tap = tappable(key, choices);
  const why = () => sayWhyNot(each.card ?? each.text, each.kind !== "die");
  if (!tap && !more) {
    const drawn = picture(each);
    if (isOpen(item, choices)) drawn.classList.add("cannot");
    if (!zoneTap(item, choices)) drawn.handlers.click = why;
    return drawn;
  }
  const inert = { "aria-disabled": "true", onclick: why, is: { cannot: choices.on.size > 0 } };
  return h("button.piece", { ...(tap ?? inert), ...more, "aria-label": label(each) }, face(each));
}

export function value(item) {
  const shown = isSuit(item.text) ? [symbol(item.text), ` ${item.text}`] : withSuits(spaced(item.text));
  return h("p.value", { key: item.label }, h("span", null, item.label), " ", h("b", null, shown));
}

export function zone(item, choices, caption = item.label) {
  if (item.piles) {
    const piles = item.piles.map((pile) => zone(pile, choices));
    return h("div.melds", { key: item.zone, role: "group", "aria-label": item.label }, piles);
  }
  const pieces = (item.pieces ?? []).map((_, at) => piece(item, at, choices));
  const isDice = item.dice || item.pieces?.some((each) => each.kind.endsWith("die"));
  const hidden = { kind: isDice ? "die" : "back", text: isDice ? "?" : "" };
  const length = Math.min(item.unseen ?? 0, isDice ? MOST_DICE : MOST_BACKS);
  const backs = Array.from({ length }, (_, at) =>
    h("span.piece", { vars: { lean: at - (length - 1) / 2 } }, face(hidden)),
  );
  const count = item.unseen > (isDice ? MOST_DICE : 1) ? item.unseen : item.count > 1 && item.count;
  const isLoose = isDice || item.pieces?.every((each) => each.kind === "card" && !each.card);
  const shape = item.columns ? "grid" : isLoose || item.roomy || isOpen(item, choices) ? "loose" : "spread";
  const tap = zoneTap(item, choices);
  return h(
    tap ? "button.zone" : "div.zone",
    { key: item.zone, ...(tap || { role: "group", "aria-label": item.label }) },
    h(
      `span.pieces.${shape}`,
      { "data-zone": item.zone, vars: { columns: item.columns ?? 1 }, is: { deep: item.count > pieces.length } },
      pieces,
      backs.length > 0 && h("span.backs", { "aria-hidden": "true", is: { dice: isDice } }, backs),
      count && h("span.count", { "aria-hidden": "true" }, count),
    ),
    h(
      "span.caption",
      { is: { unseen: item.unseen && !isDice } },
      caption,
      (item.unseen || count) && h("span.unseen", null, `, ${item.text ?? `${count} cards`}`),
    ),
  );
}
