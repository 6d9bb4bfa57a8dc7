// @ts-check
// The score pad. A tap on a row opens its working.

/** @import { PadCell, PadRow, ScorePad } from "./frame.js" */
import { drawBreakdown } from "./breakdown.js";
import { h } from "./dom.js";
import { change } from "./store.js";

/** @type {{pad?: ScorePad, label?: string}} */
let opened = {};

/** @param {PadCell} cell */
function drawCell({ change, total }) {
  return h("td", null, change && [h("small", null, change), " "], total);
}

/** @param {{pad: ScorePad}} answer */
export function scorePad({ pad }) {
  const { columns = [], rows = [], totals = [] } = pad;
  if (opened.pad !== pad) opened = { pad, label: rows.at(-1)?.label };
  const drawRow = (/** @type {PadRow} */ { label, cells = [], breakdowns = [] }) => {
    const isOpen = opened.label === label;
    const onclick = () => {
      opened.label = isOpen ? "" : label;
      change({});
    };
    const name = h("th", { scope: "row" }, h("button", { onclick, "aria-expanded": String(isOpen) }, label));
    const working = h("td", { colspan: columns.length + 1 }, h("div.working", null, breakdowns.map(drawBreakdown)));
    return [h("tr", { key: label }, name, cells.map(drawCell)), isOpen && h("tr.opened", null, working)];
  };
  const heads = columns.map((name) => h("th", { scope: "col" }, name));
  const sums = totals.map((total) => h("td", null, total));
  return [
    h("p.aside", null, rows.length ? "Tap a row to see how it was worked out." : "Nobody has scored yet."),
    h(
      "table.pad",
      null,
      h("thead", null, h("tr", null, h("td"), heads)),
      h("tbody", null, rows.map(drawRow)),
      h("tfoot", null, h("tr", null, h("th", { scope: "row" }, "Total"), sums)),
    ),
  ];
}
