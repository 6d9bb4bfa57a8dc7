// @ts-check
// Scales what lies on each felt to the room that it has, so that no game needs a layout of its own.

/** The values of `--fit`, best first. From step `TIGHT` on, there are more players to a row, and fewer words. */
const SCALES = [1.45, 1.3, 1.15, 1, 0.92, 0.84, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52];
const TIGHT = 6;
/** A sheet of paper may be scrolled, so it is not worth making the dice small for it. */
const LAST_WITH_SHEETS = 8;
/** A felt grows again only when it has had the room for this many positions, or it would pulse with every turn. */
const PATIENCE = 16;

/**
 * The step that each of a felt's latest positions needed, on a screen of one size.
 * @type {WeakMap<Element, {screen: string, needed: Map<string, number>}>}
 */
const recent = new WeakMap();

/**
 * Fit every felt on the page. Call it after each drawing.
 * @param {string} position What tells this position of the game from the others.
 */
export function fitFelts(position) {
  const screen = `${innerWidth}x${innerHeight}`;
  for (const felt of document.querySelectorAll("section")) {
    if (!felt.classList.contains("felt")) continue;
    const known = recent.get(felt);
    const needed = new Map(known?.screen === screen ? [...known.needed].slice(-PATIENCE) : []);
    const last = felt.classList.contains("with-sheets") ? LAST_WITH_SHEETS : SCALES.length - 1;
    if (!needed.has(position)) needed.set(position, bestStep(felt, last));
    let step = Math.min(last, Math.max(...needed.values()));
    while (!fitsAt(felt, step) && step < last) needed.set(position, ++step);
    recent.set(felt, { screen, needed });
  }
}

/**
 * The first step at which the felt fits, or else the `last`. The roomy and the tight steps each get smaller.
 * @param {HTMLElement} felt
 * @param {number} last
 */
function bestStep(felt, last) {
  let [low, high] = fitsAt(felt, TIGHT - 1) ? [0, TIGHT - 1] : [TIGHT, last];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = fitsAt(felt, middle) ? [low, middle] : [middle + 1, high];
  }
  return low;
}

/**
 * Draw the felt at this step, and say whether all of it is then in view.
 * @param {HTMLElement} felt
 * @param {number} step
 */
function fitsAt(felt, step) {
  felt.style.setProperty("--fit", String(SCALES[step]));
  felt.classList.toggle("tight", step >= TIGHT);
  const boxes = [felt, ...felt.children];
  return boxes.every((box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1);
}
