// @ts-check
// The strip of latest news. It shows whole sentences, and marks with an ellipsis whatever of a move it has no room for.

/** @import { PlayFrame } from "./frame.js" */
import { h } from "./dom.js";
import { frameOnShow } from "./scene_queue.js";
import { withSuits } from "./words.js";

const TOLD = 3;
/** A comma between clauses, and not one inside brackets. */
const CLAUSE = /, (?![^()]*\))/;

/** @type {string[]} */
let told = [];

/** @param {PlayFrame} play */
export function news(play) {
  const { story = [], news = [] } = frameOnShow(play);
  told = story.slice(-Math.max(TOLD, news.length));
  const fresh = told.length - Math.max(1, news.length);
  const lines = told.map((line, at) => h("p", { is: { fresh: at >= fresh } }, withSuits(line)));
  return h("div.story", null, h("div", null, lines));
}

/** Once it is drawn: drop its oldest lines until it fits, and then the middle clauses of the last. */
export function fitNews() {
  const strip = document.querySelector(".story");
  const lines = strip?.firstElementChild;
  if (!strip || !lines) return;
  const isTooLong = () => lines.scrollHeight > strip.clientHeight + 1;
  while (isTooLong() && lines.children.length > 1) {
    const wasFresh = lines.children[0].classList.contains("fresh");
    lines.children[0].remove();
    if (wasFresh) lines.children[0].prepend("… ");
  }
  const last = lines.lastElementChild;
  if (!last || !isTooLong()) return;
  const clauses = told[told.length - 1].split(CLAUSE);
  const words = clauses.length > 2 ? clauses : told[told.length - 1].split(" ");
  const between = words === clauses ? ", " : " ";
  for (let from = 2; from < words.length && isTooLong(); from++) {
    last.replaceChildren(...withSuits(`${words[0]} … ${words.slice(from).join(between)}`));
  }
}
