// @ts-check
// Scales what lies on each felt to the room that it has, so that no game needs a layout of its own.

/** The values of `--fit` to try, largest first. */
const SCALES = [1.45, 1.3, 1.15, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52];
/** From here down the felt is `tight`: more players to a row, and fewer words. */
const TIGHT = SCALES.indexOf(0.76);
/** A sheet of paper may be scrolled, so it is not worth making the dice small for it. */
const SMALLEST_WITH_SHEETS = SCALES.indexOf(0.84);
/** A felt grows again only when it has had the room for this many positions, or it would pulse with every turn. */
const PATIENCE = 16;

/** @type {WeakMap<HTMLElement, {screen: string, steps: Map<string, number>}>} */
const recent = new WeakMap();

/**
 * Fit every felt on the page. Call it after each drawing.
 * @param {string} position What tells this position of the game from the others.
 */
export function fitFelts(position) {
  const screen = `${innerWidth}x${innerHeight}`;
  for (const felt of document.querySelectorAll("section.felt")) {
    if (!(felt instanceof HTMLElement)) continue;
    const known = recent.get(felt);
    const steps = known?.screen === screen ? known.steps : new Map();
    for (const old of [...steps.keys()].slice(0, -PATIENCE)) steps.delete(old);
    const last = felt.classList.contains("with-sheets") ? SMALLEST_WITH_SHEETS : SCALES.length - 1;
    const kept = Math.min(last, Math.max(0, ...steps.values()));
    steps.set(position, Math.max(largestFitting(felt, last), steps.get(position) ?? 0));
    scale(felt, Math.max(kept, steps.get(position)));
    recent.set(felt, { screen, steps });
  }
}

/**
 * The first step at which nothing has to be scrolled, or else the `last`.
 * @param {HTMLElement} felt
 * @param {number} last
 */
function largestFitting(felt, last) {
  const boxes = [felt, ...felt.querySelectorAll(".cloth")];
  let [low, high] = [0, last];
  while (low < high) {
    const step = (low + high) >> 1;
    scale(felt, step);
    const spills = boxes.some((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
    [low, high] = spills ? [step + 1, high] : [low, step];
  }
  return low;
}

/**
 * @param {HTMLElement} felt
 * @param {number} step
 */
function scale(felt, step) {
  felt.style.setProperty("--fit", String(SCALES[step]));
  felt.classList.toggle("tight", step >= TIGHT);
}
