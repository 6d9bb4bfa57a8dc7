// @ts-check
// The order in which a player holds their cards: sorted, or dragged into place. It is the page's own affair.

/** @import { Placed } from "./choices.js" */
/** @import { HandAids } from "./frame.js" */
/** @typedef {{sort?: "by_rank" | "by_suit", cards?: string[]}} Arrangement `cards` is an order made by dragging. */

import { h } from "./dom.js";
import { store } from "./store.js";

const DRAG_PIXELS = 16;
const STORED = "hands";
/** By zone. @type {Record<string, Arrangement>} */
const arrangements = stored();
/** The names of each hand's cards, as they are on the screen. @type {Map<string, string[]>} */
const shown = new Map();
/** @type {{card: HTMLElement, x: number, y: number, isMoving?: boolean} | null} */
let drag = null;

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED) ?? "{}");
  } catch {
    return {};
  }
}

/**
 * @param {string} zone
 * @param {Arrangement} arrangement
 */
function arrange(zone, arrangement) {
  arrangements[zone] = arrangement;
  try {
    sessionStorage.setItem(STORED, JSON.stringify(arrangements));
  } catch {
    // Where nothing can be stored, the order lasts until a reload.
  }
}

/**
 * The indexes of a hand's pieces in the order of some names, and then those that aren't named.
 * @param {string[]} cards
 * @param {string[]} names
 */
function inOrder(cards, names) {
  const left = cards.map((_, at) => at);
  const found = names.flatMap((name) => {
    const at = left.findIndex((index) => cards[index] === name);
    return at < 0 ? [] : left.splice(at, 1);
  });
  return { order: [...found, ...left], unnamed: left.length };
}

/**
 * The indexes of a hand's pieces, as its player holds them. A new card goes at the end of an order of their own.
 * @param {Placed} item
 * @param {HandAids | undefined} aids
 */
export function arranged({ zone, pieces = [] }, aids) {
  const cards = pieces.map((piece) => piece.card ?? "");
  const { sort, cards: own } = arrangements[zone] ?? {};
  const dragged = own && inOrder(cards, own);
  // More strangers than were drawn means a new deal.
  const isKept = dragged && dragged.unnamed <= Math.max(aids?.new?.length ?? 0, (cards.length - 1) / 3);
  const { order } = isKept ? dragged : inOrder(cards, (sort && aids?.[sort]) || []);
  const names = order.map((at) => cards[at]);
  shown.set(zone, names);
  if (own && `${own}` !== `${names}`) arrange(zone, { sort, cards: isKept ? names : undefined });
  return order;
}

/**
 * A button that sorts the hand in a way that it is not sorted now, if there is one.
 * @param {Placed} item
 * @param {HandAids} aids
 */
export function sortButton({ zone, pieces = [] }, aids) {
  // The game's own order may know better than the printed suits, as where a jack belongs with the trumps.
  const given = pieces.map((piece) => piece.card);
  const suited = `${given}` === `${aids.by_rank}` ? "by_suit" : undefined;
  const byRank = `${shown.get(zone)}` !== `${aids.by_rank}`;
  const onclick = () => {
    arrange(zone, { sort: byRank ? "by_rank" : suited });
    store.draw();
  };
  const isSorted = !byRank && `${aids.by_rank}` === `${aids.by_suit}`;
  const [way, disabled] = [byRank ? "rank" : "suit", isSorted];
  return h("button.sort", { "aria-label": `Sort by ${way}`, disabled, onclick }, "⇄ ", h("small", null, way));
}

/** @param {EventTarget | null} target */
function cardAt(target) {
  const card = target instanceof Element && target.closest(".hand .fan > .piece");
  return card instanceof HTMLElement ? card : null;
}

/** @param {HTMLElement} card */
function handOf(card) {
  const hand = /** @type {HTMLElement} */ (card.closest(".hand"));
  return { zone: hand.dataset.zone ?? "", cards: [...hand.querySelectorAll(".fan > .piece")] };
}

/**
 * @param {HTMLElement} card
 * @param {number} to
 */
function moveCard(card, to) {
  const { zone, cards } = handOf(card);
  const names = [...(shown.get(zone) ?? [])];
  names.splice(Math.max(0, to), 0, ...names.splice(cards.indexOf(card), 1));
  arrange(zone, { sort: arrangements[zone]?.sort, cards: names });
  store.draw();
}

/**
 * The index of the place nearest to a point.
 * @param {Element[]} cards
 * @param {PointerEvent} point
 */
function placeAt(cards, { clientX, clientY }) {
  const gaps = cards.map((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return Math.hypot(Math.max(left - clientX, clientX - right, 0), 3 * Math.max(top - clientY, clientY - bottom, 0));
  });
  return gaps.indexOf(Math.min(...gaps));
}

addEventListener("pointerdown", (event) => {
  const card = cardAt(event.target);
  drag = card && event.isPrimary && event.button === 0 ? { card, x: event.clientX, y: event.clientY } : null;
});

addEventListener("pointermove", (event) => {
  if (!drag?.card.isConnected || !event.buttons) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.isMoving ||= Math.hypot(x, y) > DRAG_PIXELS;
  if (!drag.isMoving) return;
  const { cards } = handOf(drag.card);
  const [from, to] = [cards.indexOf(drag.card), placeAt(cards, event)];
  drag.card.style.setProperty("--dragged", `${x}px ${y}px`);
  cards.forEach((card, at) => {
    const isPassed = at >= Math.min(from, to) && at <= Math.max(from, to);
    card.setAttribute("data-drag", at === from ? "held" : !isPassed ? "" : to > from ? "left" : "right");
  });
});

addEventListener("pointerup", (event) => {
  if (drag?.isMoving && drag.card.isConnected) moveCard(drag.card, placeAt(handOf(drag.card).cards, event));
});

addEventListener("pointercancel", () => {
  if (drag?.isMoving) store.draw();
  drag = null;
});

// The click that ends a drag is no tap.
addEventListener(
  "click",
  (event) => {
    if (drag?.isMoving && event.detail > 0) event.stopImmediatePropagation();
    drag = null;
  },
  true,
);

addEventListener("keydown", (event) => {
  const [card, step] = [cardAt(event.target), { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
  if (!(card && step && event.shiftKey)) return;
  const { zone, cards } = handOf(card);
  const to = Math.min(Math.max(cards.indexOf(card) + step, 0), cards.length - 1);
  moveCard(card, to);
  const moved = document.querySelectorAll(`.hand[data-zone="${CSS.escape(zone)}"] .fan > .piece`)[to];
  if (moved instanceof HTMLElement) moved.focus();
});
