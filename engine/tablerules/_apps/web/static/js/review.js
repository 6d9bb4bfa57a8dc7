// @ts-check
// Stepping through a finished game, with every hand shown.

/** @import { Frame, PlayFrame, ReviewAnswer } from "./frame.js" */
import { h } from "./dom.js";
import { stillFelt } from "./felt.js";
import { ask, change, store } from "./store.js";
import { withSuits } from "./words.js";

/**
 * The move that is wanted, and which of its steps: -1 is its last. `shown` stays up until that move has come.
 * @type {{position: string, move: number, step: number, shown?: ReviewAnswer} | null}
 */
let at = null;

/** @param {string} position */
export function beginReview(position) {
  at = { position, move: 0, step: 0 };
  change({ answers: {} });
  ask("review", { move: 0 });
}

/**
 * The page for the step that is being looked at, if one is.
 * @param {Frame & {play: PlayFrame}} frame
 */
export function reviewTable(frame) {
  if (at?.position !== frame.play.position) at = null;
  const answer = /** @type {{review?: ReviewAnswer}} */ (store.answers).review;
  if (at && answer?.move === at.move) at.shown = answer;
  if (!at?.shown) return null;
  const [here, { move, moves, steps }] = [at, at.shown];
  const step = move !== here.move || here.step < 0 ? steps.length - 1 : here.step;
  const { board, lines = [] } = steps[step];
  const go = (/** @type {number} */ to, /** @type {number} */ part) => {
    if (to !== here.move) ask("review", { move: to });
    Object.assign(here, { move: to, step: part });
    change({});
  };
  const back = () => (step > 0 ? go(move, step - 1) : go(move - 1, -1));
  const on = () => (step < steps.length - 1 ? go(move, step + 1) : go(move + 1, 0));
  const close = () => {
    at = null;
    change({});
  };
  const onchange = (/** @type {Event} */ _, /** @type {HTMLInputElement} */ range) => go(Number(range.value), 0);
  const told = lines.map((line) => h("p", null, withSuits(line)));
  return h(
    "div.table.shared-screen",
    { key: "review" },
    h("header.bar", null, h("h1", null, frame.play.title), h("nav", null, h("button", { onclick: close }, "Close"))),
    h(
      "main.scene",
      { "data-review": move },
      h("h2.turn", null, move ? `Move ${move} of ${moves}` : "The start"),
      board && stillFelt({ ...frame, play: { ...frame.play, seat: null } }, board),
      h(
        "div.aftermath.review",
        null,
        h("section.working", { tabindex: 0, "aria-label": "What happened", "aria-live": "polite" }, told),
        h(
          "div.steps",
          null,
          h("button.action", { onclick: back, disabled: !move }, "Back"),
          h("input", { type: "range", min: 0, max: moves, value: move, onchange, "aria-label": "Move" }),
          h("button.action.primary", { onclick: on, disabled: move === moves && step === steps.length - 1 }, "Next"),
        ),
      ),
    ),
  );
}
