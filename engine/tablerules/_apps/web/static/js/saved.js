// @ts-check
// The saved games that the host can go back to.

import { h } from "./dom.js";
import { ask, change, store } from "./store.js";

/** @typedef {import("./frame.js").SavedGame} SavedGame */

/** @param {SavedGame} game */
function offer({ id, title, about }) {
  const onclick = () => ask("resume", { game: id });
  return h("button.game", { key: id, onclick }, h("b", null, title), " ", h("small", null, about));
}

let isAsked = false;
/** @type {SavedGame[]} */
let games = [];

/** The lobby's list. It is asked for each time that the lobby opens, as reading saves takes a while. */
export function savedGames() {
  if (!isAsked && !store.isBusy) {
    isAsked = true;
    queueMicrotask(() => ask("saved"));
  }
  // Opening a page over the lobby forgets the answers.
  games = /** @type {{saved?: {games: SavedGame[]}}} */ (store.answers).saved?.games ?? games;
  const list = h("div.games.saved", null, games.map(offer));
  return games.length > 0 && h("section.panel", { key: "saved" }, h("h2", null, "Go on with a saved game"), list);
}

let declined = "";

/**
 * In play: the offer of the game that this table went on to, when an earlier one has been resumed.
 * @param {import("./frame.js").Frame} frame
 */
export function laterGame({ later }) {
  isAsked = false;
  if (!later?.id || later.id === declined) return null;
  const stay = () => {
    declined = later.id ?? "";
    change({});
  };
  return h(
    "div.later.panel",
    { role: "alert" },
    h("p", null, "This table went on to a later game, which is unfinished."),
    offer(later),
    h("button.action", { onclick: stay }, "Stay with this one"),
  );
}
