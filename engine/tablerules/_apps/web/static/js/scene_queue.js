// @ts-check
// Which scene is on the screen. The server says which is held; the small ones are timed here, and outlast later frames.

/** @import { Beat, PlayFrame, Scene } from "./frame.js" */

/** @typedef {{ scene: Scene, play: PlayFrame }} Staged A scene, and the frame that it came in. */

/** @type {Staged[]} */
let queue = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** How many of one moment's animations have been given out. */
let flown = { moment: "", count: 0 };

/**
 * Take in a frame's small scenes. `redraw` is called whenever one has had its time.
 * @param {PlayFrame | undefined} before
 * @param {PlayFrame | undefined} play
 * @param {() => void} redraw
 */
export function queueScenes(before, play, redraw) {
  const isNews = before?.moment !== play?.moment;
  // A scene is of one player's view, and is stale once they have moved or the game has gone back.
  if (!play || before?.seat !== play.seat || (isNews && (before?.turn || !play.forward))) {
    queue = [];
    clearTimeout(timer);
  }
  if (!(play && before && isNews)) return;
  const small = (play.scenes ?? []).filter((scene) => scene.seconds).map((scene) => ({ scene, play }));
  if (!small.length) return;
  const wasIdle = !queue.length;
  queue = [...queue.slice(0, 1), ...small];
  if (wasIdle) time(redraw);
}

/** @param {() => void} redraw */
function time(redraw) {
  if (!queue.length) return;
  timer = setTimeout(
    () => {
      queue.shift();
      time(redraw);
      redraw();
    },
    1000 * (queue[0].scene.seconds ?? 0),
  );
}

/** @param {PlayFrame} play */
export function heldScene(play) {
  return play.scenes?.find((scene) => scene.held);
}

/**
 * The scene to draw in place of the table as it now is, if there is one.
 * @param {PlayFrame} play
 */
export function sceneNow(play) {
  return queue[0]?.scene ?? heldScene(play);
}

/**
 * The frame whose news goes with what is drawn: a small scene's own, while it is up.
 * @param {PlayFrame} latest
 */
export function frameOnShow(latest) {
  return queue[0]?.play ?? latest;
}

/**
 * The animations that lead up to what is now drawn, and have not been given out yet.
 * @param {PlayFrame} latest
 * @returns {Beat[]}
 */
export function dueBeats(latest) {
  const [scene, { moment, beats = [] }] = [sceneNow(latest), frameOnShow(latest)];
  const from = flown.moment === moment ? flown.count : 0;
  flown = { moment, count: Math.max(from, scene ? (scene.beats ?? 0) : beats.length) };
  return beats.slice(from, flown.count);
}
