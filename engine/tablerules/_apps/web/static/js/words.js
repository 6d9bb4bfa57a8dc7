// Sentences and moves that name cards, for the eye and for the ear.

import { h, symbol } from "./dom.js";

const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const CARD = /\b((?:10|[2-9AJQK])[SHDC])\b/g;

export function isSuit(word) {
  return Object.values(SUITS).includes(word);
}

export function cardName(rank, suit) {
  return `${RANKS[rank] ?? rank} of ${suit}`;
}

export function inWords(text) {
  return text.replace(CARD, (name) => cardName(name.slice(0, -1), SUITS[name.at(-1)]));
}

/** Text in which each card has its suit's sign. */
export function withSuits(text) {
  return text
    .replaceAll("`", "")
    .split(CARD)
    .map((part, at) => {
      if (at % 2 === 0) return part;
      const suit = SUITS[part.at(-1)];
      const attributes = { "data-suit": suit, role: "img", "aria-label": inWords(part) };
      return h("span.named", attributes, part.slice(0, -1), symbol(suit));
    });
}

export function spaced(word) {
  return { "*": "×", "/": "÷", "-": "−" }[word] ?? word.replace(/_|(\p{L})-(?=\p{L})/gu, "$1 ");
}
