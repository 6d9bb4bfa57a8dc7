// @ts-check
// One change of score, with its working.

/** @import { ShownBreakdown, ShownPart } from "./frame.js" */
import { h } from "./dom.js";
import { withSuits } from "./words.js";

/** @param {ShownPart} part */
function drawPart({ label = "", value, cards = [] }) {
  const groups = cards.map((group) => [" ", h("span.behind", { is: { long: group.length > 20 } }, withSuits(group))]);
  return h("li", null, withSuits(label), value && [" ", h("b", null, value)], groups);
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
