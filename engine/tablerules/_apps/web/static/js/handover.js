// @ts-check
// A device that several players share: passing it on, saying who has it, and covering a hand.

/** @import { Frame, PlayFrame } from "./frame.js" */

import { choice } from "./choices.js";
import { h } from "./dom.js";
import { ask, nameOf } from "./store.js";

/**
 * What stands in for the moves while the device is covered, or is about to be.
 * @param {PlayFrame} play
 */
export function handover({ handover: stands, seat, due = [], race }) {
  if (!stands?.guarded) return null;
  const button = (/** @type {string} */ words, /** @type {() => void} */ act) =>
    h("div.buttons", null, h("button.action.primary", { key: words, ...choice(act) }, words));
  if (seat != null) {
    const next = due.find((each) => each !== seat);
    const then = next === undefined ? "" : `, then pass this to ${nameOf(next)}`;
    const cover = button("Cover my hand", () => ask("cover"));
    return [h("p.prompt", null, `Have a look, ${nameOf(seat)}. Cover your hand${then}.`), cover];
  }
  const next = stands.offered;
  if (next === null || race === "next") return null;
  const look = button(`I am ${nameOf(next)}`, () => ask("look", { seat: next }));
  return [h("p.prompt", null, h("b", null, `Pass this to ${nameOf(next)}.`)), look];
}

/**
 * A tab for each of the device's players. It offers the device to them, and shows nothing of theirs by itself.
 * @param {Frame} frame
 */
export function seatTabs({ play, chairs }) {
  if (!play?.handover) return null;
  const chosen = play.seat ?? play.handover.offered;
  const tabs = chairs.map((chair, seat) => {
    const onclick = () => ask("offer", { seat });
    return chair.mine && h("button", { key: seat, "aria-pressed": String(seat === chosen), onclick }, chair.name);
  });
  return h("div.tabs", { role: "group", "aria-label": "Whose view" }, tabs);
}
