// The felt: the other players round the top, what is shared in the middle, and the reader's own things nearest.

import { h, symbol } from "./dom.js";
import { picture } from "./pieces.js";
import { isWritten, playerSheets, sharedSheet } from "./sheets.js";
import { nameOf } from "./store.js";
import { isEmpty, isValue, value, zone } from "./zones.js";

/** Where each seat's card lies in a trick, going round from the reader. */
const COMPASS = { 2: ["south", "north"], 3: ["south", "west", "east"], 4: ["south", "west", "north", "east"] };
const SIDE_BY_SIDE = 5;

export function badge(name, seat) {
  const initial = /^\S+ \d+$/.test(name) ? name.split(" ")[1] : [...name][0].toUpperCase();
  return h("span.badge", { vars: { hue: (seat * 137 + 205) % 360 }, "aria-hidden": "true" }, initial);
}

export function felt(frame, items, choices) {
  const { play } = frame;
  const count = play.board.players.length;
  const order = Array.from({ length: count }, (_, at) => (at + (play.seat ?? 0)) % count);
  const hasSheets = items.own[0].some((item) => item.entries);
  const isTrick = (item) => play.roles[item.thing] === "trick";
  const panel = (seat) => {
    const own = items.own[seat].filter((item) => !(isTrick(item) || (hasSheets && isWritten(item))));
    return player(frame, seat, own, choices);
  };
  const rivals = order.filter((seat) => seat !== play.seat);
  const tricks = items.own[0].filter(isTrick).map(({ thing }) => {
    const piles = order.map((seat) => items.own[seat].find((item) => item.thing === thing));
    return trick(piles, choices);
  });
  const sheets = [
    ...items.shared.filter((item) => item.entries).map((item) => sharedSheet(item, choices)),
    ...(hasSheets ? playerSheets(play, items, choices, order) : []),
  ];
  const across = rivals.length === 4 ? 2 : Math.min(rivals.length, 3);
  const shared = items.shared.filter((item) => !item.entries);
  const middle = things(shared, choices, true);
  return h(
    "section.felt",
    { "aria-label": "The table", tabindex: 0, is: { "with-sheets": hasSheets } },
    h("div.rivals", { vars: { across }, is: { crowded: across > 2, many: rivals.length > 4 } }, rivals.map(panel)),
    h("div.middle", null, tricks, tricks.length ? h("div.beside", null, middle) : middle, shown(play)),
    sheets.length > 0 && h("div.papers", null, sheets),
    play.seat != null && panel(play.seat),
  );
}

/** A shared pile keeps its place while it is empty, as it would on a table. */
function things(items, choices, keepsPlace) {
  const isWanted = (item) => !isEmpty(item) || choices.on.has(item.zone) || (keepsPlace && !isValue(item));
  const laid = items.filter((item) => !isValue(item) && isWanted(item));
  const roomy = keepsPlace && laid.flatMap((item) => item.pieces ?? []).length <= SIDE_BY_SIDE;
  const zones = laid.map((item) => zone({ ...item, roomy: roomy && !item.count }, choices));
  const values = items.filter((item) => isValue(item) && isWanted(item)).map(value);
  return [zones.length > 0 && h("div.zones", null, zones), values.length > 0 && h("div.values", null, values)];
}

function player(frame, seat, items, choices) {
  const { play } = frame;
  const { name, score, change, tags = [], moving, won } = play.board.players[seat];
  const chair = frame.chairs[seat];
  const state = [
    play.ready?.includes(seat) ? "✓ ready" : play.ready && moving && seat !== play.seat && "choosing…",
    play.floor?.seat === seat && "buzzed",
    !chair.bot && (chair.free ? "seat free" : !chair.here && "away"),
  ];
  const isMine = seat === play.seat;
  const notes = [...state, ...tags].filter(Boolean);
  return h(
    "div.player",
    {
      key: seat,
      role: "group",
      "aria-label": `${name}${isMine ? " (you)" : ""}${moving ? ", to move" : ""}`,
      "data-seat": seat,
      is: { moving: moving && !play.race, won, mine: isMine, out: tags.includes("out") || tags.includes("sits out") },
    },
    h(
      "div.who",
      null,
      badge(name, seat),
      h("span.name", null, name, won && [" ", symbol("crown")]),
      h(
        "span.score",
        null,
        h("small", null, play.board.score_label),
        " ",
        score,
        change && h("em", null, ` ${change}`),
      ),
    ),
    notes.length > 0 &&
      h(
        "p.tags",
        null,
        notes.map((note) => [h("span", null, note), " "]),
      ),
    things(items, choices, false),
  );
}

function trick(piles, choices) {
  const points = piles.every((pile) => pile.pieces.length === 1) && COMPASS[piles.length];
  return h(
    "div.trick",
    { is: { compass: points } },
    piles.map((pile, at) => h("div.spot", { "data-point": points?.[at] }, zone(pile, choices, nameOf(pile.owner)))),
  );
}

/** What several players showed in the last move, if it has been cleared away since. */
function shown(play) {
  const beats = play.beats ?? [];
  const clears = (beat) => (later) =>
    later.kind !== "reveal" &&
    ["thing", "owner"].every((part) => (later.source ?? later.zone)[part] === beat.zone[part]);
  const revealed = beats.filter(
    (beat, at) => beat.kind === "reveal" && beat.pieces && beats.slice(at).some(clears(beat)),
  );
  if (new Set(revealed.map((beat) => beat.zone.owner)).size < 2) return null;
  const groups = revealed.map(({ zone: { owner }, pieces }) => {
    const caption = h("span.caption", null, owner == null ? "Table" : nameOf(owner));
    return h("div.zone", null, h("span.pieces.loose", null, pieces.map(picture)), caption);
  });
  return h("div.shown", { role: "group", "aria-label": "Just shown" }, h("p", null, "Just shown"), groups);
}
