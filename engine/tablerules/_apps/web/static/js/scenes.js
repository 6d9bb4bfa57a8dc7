// @ts-check
// The screen of a scene that takes the whole page: the table as it stood, how it was scored, and the way on.

/** @import { Frame, PlayFrame, Scene } from "./frame.js" */
import { vote } from "./actions.js";
import { drawBreakdown } from "./breakdown.js";
import { choice } from "./choices.js";
import { h, listed } from "./dom.js";
import { stillFelt } from "./felt.js";
import { heldScene } from "./scene_queue.js";
import { ask, nameOf } from "./store.js";
import { bar } from "./table.js";
import { withSuits } from "./words.js";

const SCALES = [1, 0.92, 0.85, 0.78];

/**
 * Whether a scene has the page to itself. A small one does only while the end of a deal is still to come, so that
 * nothing of the next deal is seen before it.
 * @param {PlayFrame} play
 * @param {Scene} scene
 */
export function takesThePage(play, scene) {
  return scene.kind === "round" || scene.kind === "result" || Boolean(heldScene(play));
}

/**
 * @param {Frame & { play: PlayFrame }} frame
 * @param {Scene} scene
 */
export function sceneTable(frame, scene) {
  const { play, chairs } = frame;
  const isSeated = chairs.some((chair) => chair.mine);
  return h(
    "div.table",
    { is: { "shared-screen": play.shared || !isSeated } },
    bar(play),
    h(
      "main.scene",
      { "data-scene": scene.kind },
      h("h2.turn", null, scene.title),
      scene.board && stillFelt(frame, scene.board),
      h("div.aftermath", null, working(scene), play.vote && vote(frame), wayOn(play, scene)),
    ),
  );
}

/**
 * A scene's lines, with each breakdown after the line that leads to it.
 * @param {Scene} scene
 */
function working({ id, lines = [], breakdowns = [] }) {
  const after = (/** @type {number} */ count) => breakdowns.filter((each) => (each.after ?? 0) === count);
  const rows = lines.map((line, at) => [h("p", null, withSuits(line)), after(at + 1).map(drawBreakdown)]);
  if (!lines.length && !breakdowns.length) return null;
  const attributes = { key: id, tabindex: 0, "aria-label": "How it came out" };
  return h("section.working", attributes, after(0).map(drawBreakdown), rows);
}

/** Once it is drawn, make a long working smaller until it fits. Past that it is scrolled. */
export function fitWorking() {
  const sheet = document.querySelector(".working");
  if (!(sheet instanceof HTMLElement)) return;
  for (const scale of SCALES) {
    sheet.style.setProperty("--fit", String(scale));
    if (sheet.scrollHeight <= sheet.clientHeight) return;
  }
}

/**
 * @param {PlayFrame} play
 * @param {Scene} scene
 */
function wayOn(play, { id, held, waiting }) {
  if (waiting) return h("p.prompt", null, `Waiting for ${listed(waiting.map(nameOf))}…`);
  const goOn = choice(() => ask("go_on", { scene: id }));
  return held && h("button.action.primary", { key: id, ...goOn }, play.over ? "See the result" : "Go on");
}

/**
 * A scene in words, for a screen reader.
 * @param {Scene} scene
 */
export function spoken({ title, lines = [], breakdowns = [] }) {
  return [
    `${title}.`,
    ...lines,
    ...breakdowns.map(({ who, change, total }) => `${who} ${change ?? ""}, now ${total}.`),
  ];
}
