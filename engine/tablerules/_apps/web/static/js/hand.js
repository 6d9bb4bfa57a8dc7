// The reader's own hand, fanned. A long one takes more rows, so that every card keeps room for a finger.

import { h } from "./dom.js";
import { piece } from "./zones.js";

const FINGER_PIXELS = 29;
const WIDEST = 900;

export function hand(item, choices, isNamed) {
  const count = item.pieces.length;
  const isDice = item.pieces[0].kind.endsWith("die");
  const room = Math.floor((Math.min(innerWidth, WIDEST) - 60) / FINGER_PIXELS);
  const size = Math.ceil(count / Math.ceil(count / room));
  const rows = [];
  for (let from = 0; from < count; from += size) {
    const length = Math.min(size, count - from);
    const pieces = Array.from({ length }, (_, at) => {
      const lean = (at - (length - 1) / 2) / Math.max(length - 1, 6);
      return piece(item, from + at, choices, { key: from + at, vars: { lean: lean.toFixed(3) } });
    });
    rows.push(h(isDice ? "div.cup" : "div.fan", null, pieces));
  }
  const isBare = item.pieces[0].kind === "gap";
  return h(
    "div.hand",
    { key: item.zone, role: "group", "aria-label": `Your ${item.label.toLowerCase()}`, "data-zone": item.zone },
    isNamed && !isBare && h("p.caption", null, item.label),
    !isBare && rows,
  );
}
