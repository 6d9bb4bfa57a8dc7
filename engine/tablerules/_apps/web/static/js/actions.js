// What the reader can do that has no piece on the table to tap.

import { choice, partLabel, putBack, take } from "./choices.js";
import { capital, either, h, listed, symbol } from "./dom.js";
import { handover } from "./handover.js";
import { face, label } from "./pieces.js";
import { stepper, stretches } from "./stepper.js";
import { answer, ask, change, nameOf, store } from "./store.js";
import { isSuit, spaced, withSuits } from "./words.js";

const THINGS = { card: "a card", die: "a die", pile: "a pile", word: "a box", number: "a tile" };
/** A few words about a move would only say its name again, and a paragraph is for the rules sheet. */
const [SHORTEST_ABOUT, LONGEST_ABOUT] = [30, 170];

export function actions(frame, choices) {
  const { play } = frame;
  return h(
    "div.actions",
    { role: "group", "aria-label": "Your moves" },
    play.vote && vote(frame),
    offered(frame, choices),
  );
}

function offered(frame, choices) {
  const { play } = frame;
  if (play.throw) return realDice(play.throw);
  if (play.turn) return store.pending ? whichMove(store.pending) : turn(play, choices);
  if (play.sealed && !play.handover?.guarded && !play.due.length)
    return h("p.prompt", null, "Your choice is in: ", h("b", null, withSuits(play.sealed)));
  return handover(play);
}

/** A way's parts as people say them: with names for seats. */
function said(parts) {
  return capital(parts.map((text, at) => store.picks.find((pick) => pick.at === at)?.label ?? spaced(text)).join(" "));
}

function turn(play, choices) {
  const { begun, buzzer, gains, asks } = play.turn;
  const askFor = (way) => asks.find((each) => each.form.split(" ")[0] === way.parts[0]);
  const whole = choices.ways.filter((way) => way.move);
  const buttons = whole.map((way) => {
    const is = {
      primary: !way.declines && (begun || (choices.ways.length === 1 && !play.race)),
      buzzer: play.turn.quick && !way.declines,
    };
    const made = choice(() => answer("move", { text: way.move }));
    const note = gains[way.move]?.replace("-", "−") ?? askFor(way)?.left.split(": ")[1];
    const words = [h("span", null, withSuits(said(way.parts))), note && [" ", h("small", null, note)]];
    return h("button.action", { key: way.move, is, title: askFor(way)?.about, ...made }, words);
  });
  const back = begun && h("button.action.quiet", { key: "back", onclick: () => putBack(store.picks.at(-1)) }, "Back");
  const buzz = buzzer && h("button.action.buzzer", { key: "buzz", ...choice(() => answer("buzz")) }, "Buzz!");
  const clock = play.floor?.seat === play.seat && h("div.fuse", { key: "fuse", vars: { seconds: play.floor.seconds } });
  return [
    clock,
    h("div.saying", null, prompt(choices.ways, askFor, begun, asks), back),
    choices.ways.filter((way) => way.loose.length).map((way) => loose(way, gains, begun, wanted(way, askFor(way)))),
    h("div.buttons", null, buzz, buttons),
  ];
}

function prompt(ways, askFor, begun, asks) {
  const onTable = ways.filter((way) => way.kinds.size);
  if (!onTable.length && !begun) {
    const about = ways.length === 1 ? askFor(ways[0])?.about : ways.length === 0 && asks.length === 1 && asks[0].about;
    return about?.length <= LONGEST_ABOUT && h("p.prompt", null, withSuits(about));
  }
  const things = (way) => either([...way.kinds].map((kind) => THINGS[kind]));
  if (begun) {
    const [way] = ways;
    const next = way.kinds.size ? ` Tap ${things(way)}${way.move ? ", or confirm" : ""}.` : "";
    return h("p.prompt", null, h("b.so-far", null, withSuits(said(way.parts))), next);
  }
  const uses = [...new Set(onTable.map(things))].map((thing) => {
    const verbs = onTable.filter((way) => things(way) === thing).map((way) => spaced(way.parts.join(" ")) || "choose");
    return `${thing} to ${either(verbs)}`;
  });
  const told = onTable.length === 1 ? (askFor(onTable[0])?.about ?? "") : "";
  const about = told.length >= SHORTEST_ABOUT && told.length <= LONGEST_ABOUT && told;
  return h("p.prompt", null, h("b", null, `Tap ${uses.join(", or ")}.`), about && [" ", withSuits(about)]);
}

/** What the move's form calls its next part, as `bid COUNT FACE` does, if it has more than one. */
function wanted(way, ask) {
  const words = ask?.form.split(" ") ?? [];
  const isHole = (word = "") => /^[A-Z_]+$/.test(word);
  const isCounted = store.picks.every((pick) => !pick.key) && words.filter(isHole).length > 1;
  return isCounted && isHole(words[way.parts.length]) ? spaced(words[way.parts.length].toLowerCase()) : "";
}

function loose(way, gains, begun, name) {
  const caption = said(way.parts);
  const allowed = stretches(way.loose);
  if (allowed) return stepper(way.loose, allowed, caption, name);
  const chips = way.loose.map((tap) => {
    const { kind, text, card, position } = tap.part;
    const attributes = { key: text, ...choice(() => take(tap)) };
    if (kind === "card" && !card) {
      const back = { kind: "back", text: String(position ?? text) };
      return h("button.piece.can", { ...attributes, "aria-label": label(back) }, face(back));
    }
    const gain = gains[[...way.parts, text].join(" ")];
    const words = [isSuit(text) && [symbol(text), " "], withSuits(partLabel(tap.part))];
    return h("button.action.chip", attributes, h("span", null, words), gain && [" ", h("small", null, gain)]);
  });
  const words = [!begun && withSuits(caption), name && h("small", null, `which ${name}?`)];
  const lead =
    (name || (!begun && caption)) &&
    h(
      "span.lead",
      { is: { above: chips.length > 4 || way.loose.map((tap) => tap.part.text).join().length > 18 } },
      words,
    );
  return h("div.buttons", { key: caption, role: "group", "aria-label": caption || "Choices" }, lead, chips);
}

function whichMove({ key, taps }) {
  const buttons = taps.map((tap) => {
    const words = capital([...tap.parts.map(spaced), partLabel(tap.part)].join(" "));
    return h("button.action", { key: words, ...choice(() => take(tap, key)) }, h("span", null, withSuits(words)));
  });
  const back = h("button.action.quiet", { key: "back", onclick: () => change({ pending: null }) }, "Back");
  return [h("p.prompt", null, "What will you do with it?"), h("div.buttons", null, back, buttons)];
}

function realDice({ text, faces }) {
  const dice = faces.map((each) => {
    const die = { kind: "die", text: each };
    const told = choice(() => answer("rolled", { face: each }));
    return h("button.piece.can", { key: each, "aria-label": label(die), ...told }, face(die));
  });
  return [
    h("p.prompt", null, h("b", null, `${text}.`), dice.length > 0 && " Tap what each shows."),
    h("div.buttons", null, dice),
  ];
}

export function vote({ play, chairs, host }) {
  const { id, asker, waiting } = play.vote;
  const isAsked = waiting.some((seat) => chairs[seat].mine);
  const cast = (agree) => () => ask("vote", { vote: id, agree });
  const waits = isAsked ? "" : ` Waiting for ${listed(waiting.map(nameOf))}.`;
  const hasSay = host || chairs.some((chair) => chair.mine);
  return h(
    "div.vote",
    { role: "status" },
    h("p", null, `${asker} asks to take back the last move.${waits}`),
    isAsked && h("button.action.primary", { onclick: cast(true) }, "Agree"),
    hasSay && h("button.action.quiet", { onclick: cast(false) }, isAsked ? "Refuse" : "Cancel"),
  );
}
