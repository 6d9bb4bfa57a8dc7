// @ts-check
// Dice that are held stay where they lie. The game knows only which faces were kept, and may list them elsewhere.

/** @import { Piece } from "./frame.js" */

import { store } from "./store.js";

/** The dice that were last chosen, and the position at which they were. */
let held = { dice: /** @type {{key: string, text?: string}[]} */ ([]), position: "" };
/** The faces that the next throw left in each zone, for as long as which those dice keep their places. */
const thrown = new Map();

/**
 * The places of the dice that were held back from a zone's last throw.
 * @param {string} zone
 * @returns {number[]}
 */
export function heldIn(zone) {
  const { places = [], position } = thrown.get(zone) ?? {};
  return position === store.frame.play?.position ? places : [];
}

/** @param {{key: string, text?: string}[]} dice */
export function keepPlaces(dice) {
  held = { dice, position: store.frame.play?.position ?? "" };
}

/**
 * A zone's pieces, with each die that was held in the place where it was tapped.
 * @param {string} zone
 * @param {Piece[] | undefined} pieces
 */
export function withPlacesKept(zone, pieces) {
  if (!pieces?.length || pieces.some((piece) => piece.kind !== "die")) return pieces;
  const faces = pieces.map((piece) => piece.text).join();
  const mine = held.dice.filter(({ key }) => key.startsWith(`${zone}#`));
  const play = store.frame.play;
  if (mine.length && held.position !== play?.position && !play?.throw) {
    const order = pieces.map((_, at) => at);
    const places = mine.map(({ key }) => Number(key.slice(zone.length + 1)));
    const holds = (/** @type {number} */ at, which = places.indexOf(at)) =>
      pieces[order[at]]?.text === mine[which]?.text;
    places.forEach((to, which) => {
      const from = order.findIndex((_, at) => holds(at, which) && !holds(at));
      if (!holds(to) && from >= 0 && to < order.length) [order[from], order[to]] = [order[to], order[from]];
    });
    thrown.set(zone, { faces, order, places, position: play?.position });
    store.entry.keys = mine.map(({ key }) => key);
    held.dice = [];
  }
  if (thrown.get(zone)?.faces !== faces) thrown.set(zone, { faces, order: pieces.map((_, at) => at) });
  return thrown.get(zone).order.map((/** @type {number} */ at) => pieces[at]);
}
