// The screen of a game in play, from the top bar to the hand.

import { actions } from "./actions.js";
import { choicesOf, itemsOf } from "./choices.js";
import { h } from "./dom.js";
import { badge, felt, stillFelt } from "./felt.js";
import { hand } from "./hand.js";
import { seatTabs } from "./handover.js";
import { news } from "./news.js";
import { openPage } from "./pages.js";
import { result } from "./result.js";
import { beginReview } from "./review.js";
import { freeSeats } from "./seats.js";
import { ask, change, nameOf, store } from "./store.js";

export function headline(play) {
  if (play.floor) return `${nameOf(play.floor.seat)} buzzed`;
  if (play.throw) return play.throw.text;
  if (play.race || !play.turn) return play.status;
  return store.frame.chairs.filter((chair) => chair.mine).length > 1 ? `Your turn, ${nameOf(play.seat)}` : "Your turn";
}

/** While there is a small `scene`, it has the felt and the headline, and the dock can be used as ever. */
export function table(frame, scene) {
  const { play, chairs } = frame;
  const items = itemsOf(play);
  const choices = choicesOf(play, items);
  const isSeated = chairs.some((chair) => chair.mine);
  const movers = (play.board?.players ?? []).flatMap((player, seat) => (player.moving ? seat : []));
  const isDue = Boolean(play.turn || play.throw?.faces.length || (play.due?.length && play.race !== "next"));
  return h(
    "div.table",
    { is: { due: isDue, "shared-screen": play.shared || !isSeated } },
    bar(play),
    h(
      "main",
      { "data-scene": scene?.kind },
      h(
        "h2.turn",
        null,
        movers.length === 1 && !isDue && !scene && badge(nameOf(movers[0]), movers[0]),
        scene?.title ?? (play.over ? "Game over" : headline(play)),
      ),
      scene ? stillFelt(frame, scene.board, false) : play.board ? felt(frame, items, choices) : h("div.felt"),
      h(
        "section.dock",
        { "aria-label": "Your place" },
        news(play),
        play.trouble &&
          h("p.trouble", { role: "alert" }, play.trouble, " Undo a move, or ask the host to end the game."),
        !isSeated && !frame.host && !store.isWatching && joining(frame),
        play.over ? [result(frame), play.vote && actions(frame, choices)] : actions(frame, choices),
        items.held.map((item) => hand(item, choices, items.held.length > 1)),
        seatTabs(frame),
      ),
    ),
  );
}

export function bar(play) {
  const opens = (page, words) => h("button", { onclick: () => openPage(page) }, words);
  return h(
    "header.bar",
    null,
    h("h1", null, play.title),
    h(
      "nav",
      { "aria-label": "Help" },
      opens("rules", "Rules"),
      opens("scores", "Scores"),
      opens("log", "Log"),
      play.over && h("button", { onclick: () => beginReview(play.position) }, "Replay"),
      play.seat != null && !play.over && opens("hint", "Hint"),
      opens("menu", "More"),
    ),
  );
}

function joining(frame) {
  const seats = freeSeats(frame);
  const watch = h("button.action.quiet", { onclick: () => change({ isWatching: true }) }, "Just watch");
  return seats.length > 0 && h("div.buttons", null, seats, watch);
}

export function brokenTable({ broken, host, position }) {
  return h(
    "main.plain",
    null,
    h("h1", null, "The game can't go on"),
    h("p", { role: "alert" }, broken),
    position && h("button.action", { onclick: () => ask("undo", { position }) }, "Undo the last move"),
    host && position && h("button.action", { onclick: () => ask("lobby", { position }) }, "Back to the lobby"),
  );
}
