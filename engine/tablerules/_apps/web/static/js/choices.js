// Which thing on the screen stands for each part of a move, and what tapping it does.

import { answer, change, nameOf, store, toast } from "./store.js";
import { spaced } from "./words.js";

const DOUBLE_TAP_MS = 450;
let lastTap = { at: 0, position: "" };

export function zoneKey({ thing, owner, number }) {
  return `${thing}/${owner ?? ""}/${number ?? 0}`;
}

/** Every item on the board with its `owner` and `zone`. The reader's own hand stands for the count of it. */
export function itemsOf(play) {
  const { shared = [], players = [], held = [] } = play.board ?? {};
  const placed = (owner) => (item) => ({
    ...item,
    owner,
    zone: item.thing && zoneKey({ ...item, owner }),
    piles: item.piles?.map(placed(owner)),
  });
  const reader = players.findIndex((player) => player.reading);
  const isHeld = (item, seat) => seat === reader && held.some((each) => each.thing === item.thing);
  return {
    shared: shared.map(placed(null)),
    held: held.map(placed(reader)),
    own: players.map((player, seat) => (player.items ?? []).filter((item) => !isHeld(item, seat)).map(placed(seat))),
  };
}

/** `on` has the taps of each piece, box and pile, by its key. `loose` has, for each way, those with nothing to tap. */
export function choicesOf(play, items) {
  const all = [...items.held, ...(items.own[play.seat] ?? []), ...items.shared, ...items.own.flat()];
  const zones = all.flatMap((item) => [item, ...(item.piles ?? [])]);
  // A sum may use a card again, where the rules say so.
  const picked = new Set(isSum() ? [] : store.picks.map((pick) => pick.key));
  const [on, handles] = [new Map(), new Map()];
  const ways = (play.turn?.ways ?? []).map((way) => {
    const following = way.following ?? [];
    const loose = [];
    const kinds = new Set();
    for (const part of following) {
      const found = keysFor(part, following, zones, play.seat);
      const keys = found.filter((key) => !picked.has(key));
      const tap = { parts: way.parts ?? [], part };
      for (const key of keys) {
        const others = (on.get(key) ?? []).filter((each) => each.parts !== tap.parts);
        on.set(key, [...others, tap]);
        kinds.add(part.kind);
      }
      const isTwin = (each) => each.part.text === part.text;
      if (!(found.length || loose.some(isTwin)) || part.kind === "pile") loose.push(tap);
    }
    return { ...way, parts: way.parts ?? [], loose, kinds };
  });
  // A move with no choices can also be made by tapping what it draws from, or rolls.
  const handled = ways.filter((way) => !play.turn.begun && play.turn.handles[way.move]);
  for (const { move } of handled) {
    const thing = play.turn.handles[move];
    const isOnly = handled.filter((way) => play.turn.handles[way.move] === thing).length === 1;
    if (isOnly && !on.has(zoneKey({ thing }))) handles.set(zoneKey({ thing }), move);
  }
  return { on, handles, ways };
}

function isSum() {
  return store.picks.some((pick) => pick.kind === "sign");
}

function keysFor(part, following, zones, seat) {
  const among = (item, fits) =>
    (item?.pieces ?? []).flatMap((each, at) => (fits(each, at) ? `${item.zone}#${at}` : []));
  const item = zones.find((each) => each.zone === zoneKey(part));
  if (part.kind === "pile") return item ? [item.zone] : [];
  if (part.kind === "die") return among(item, (piece) => piece.text === part.text);
  if (part.kind === "card") {
    if (part.position && item && !item.count && (item.columns || !part.card) && !item.unseen) {
      return among(item, (_, at) => at === part.position - 1);
    }
    return among(item, (piece) => part.card && piece.card === part.card);
  }
  if (part.thing) {
    const sheet = zones.find((each) => each.thing === part.thing && (each.owner ?? seat) === seat);
    return sheet?.entries?.some(([key]) => key === part.text) ? [`${sheet.zone}#${part.text}`] : [];
  }
  // Bare numbers stand for tiles, if one row of tiles has them all.
  const isTile = (text) => (piece) => piece.kind === "card" && !piece.card && piece.text === text;
  const numbers = following.filter((each) => each.kind === "number");
  if (part.kind !== "number" || numbers.some((each) => each.up_to)) return [];
  const tiles = zones.find((zone) => numbers.every((each) => zone.pieces?.some(isTile(each.text))));
  return among(tiles, isTile(part.text));
}

/** The attributes of a control that makes a move, or goes on with one. */
export function choice(act) {
  return {
    "data-choice": !(store.isBusy || store.isLost),
    onclick(event) {
      // The second tap of a double tap would land on the next position.
      const { position } = store.frame.play;
      const isEcho = event.detail > 1 && event.timeStamp - lastTap.at < DOUBLE_TAP_MS && position !== lastTap.position;
      if (store.isBusy || isEcho) return;
      lastTap = { at: event.timeStamp, position };
      act();
    },
  };
}

export function partLabel(part) {
  if (part.kind === "player") return nameOf(part.owner);
  if (part.kind !== "pile") return spaced(part.text);
  const words = spaced(part.text).replace(/^\d+ /, "");
  return part.owner == null || part.owner === store.frame.play.seat ? words : `${nameOf(part.owner)}'s ${words}`;
}

/** One of a kind is played at once. Several are confirmed. */
export function take({ parts, part }, key) {
  const finish = Boolean(part.sure) && !store.picks.some((pick) => pick.kind === part.kind);
  const pick = { key, kind: part.kind, text: part.text, at: parts.length, label: partLabel(part) };
  Object.assign(store, { picks: [...store.picks, pick], pending: null, numbers: {} });
  answer("step", { parts: [...parts, part.text], finish });
}

export function putBack(pick) {
  if (store.isBusy) return;
  const { parts } = store.frame.play.turn.ways[0];
  // What follows a card in a sum makes no sense without it.
  const rest = store.picks.filter((each) => (isSum() ? each.at < pick.at : each !== pick));
  const isLast = !rest.some((each) => each.at > pick.at);
  const left = parts.filter((_, at) => (isLast ? at < pick?.at : at !== pick.at));
  store.picks = rest.map((each) => (each.at > pick.at ? { ...each, at: each.at - 1 } : each));
  answer("step", { parts: rest.length ? left : [], finish: false });
}

/** The attributes of the piece, box or pile with this key, or null if tapping it does nothing. */
export function tappable(key, choices) {
  const pick = store.picks.findLast((each) => each.key === key);
  const taps = choices.on.get(key);
  if ((pick && !taps) || store.pending?.key === key) {
    const onclick = () => (pick ? putBack(pick) : change({ pending: null }));
    return { is: { chosen: true }, "aria-pressed": "true", onclick };
  }
  if (!taps) return null;
  const act = () => (taps.length > 1 ? change({ pending: { key, taps } }) : take(taps[0], key));
  return { is: { can: true, chosen: Boolean(pick) }, ...choice(act) };
}

export function sayWhyNot(text = "", card = false) {
  const { seat, turn, status, floor } = store.frame.play;
  if (turn?.buzzer) return toast("Buzz first, and then make your answer.");
  if (floor && floor.seat !== seat) return toast(`${nameOf(floor.seat)} buzzed first.`);
  if (!turn) return toast(seat == null ? `${status}.` : `It is not your turn. ${status}.`);
  answer("why", { parts: turn.begun ? turn.ways[0].parts : [], text, card });
}
