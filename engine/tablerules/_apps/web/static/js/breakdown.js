// @ts-check
// One change of score, with its working.

/** @import { ShownBreakdown, ShownPart } from "./frame.js" */
import { h } from "./dom.js";
import { withSuits } from "./words.js";

/** @param {ShownPart} part */
function drawPart({ label = "", value, cards }) {
  return h(
    "li",
    null,
    withSuits(label),
    " ",
    h("b", null, value),
    cards && [" ", h("span.behind", null, withSuits(cards))],
  );
}

/** @param {ShownBreakdown} breakdown */
export function drawBreakdown({ who, change, total, reason, parts = [] }) {
  const figures = change
    ? [h("strong", null, change), " ", h("small", null, `now ${total}`)]
    : h("strong", null, total);
  return h(
    "div.breakdown",
    { role: "group", "aria-label": `${who}'s score`, "data-breakdown": true },
    h("p.sum", null, h("b", null, who), reason && `, ${reason}`, " ", figures),
    h("ul", null, parts.map(drawPart)),
  );
}
