// @ts-check
// Entering real dice. A handful is gathered on the page, where it can be checked and mended, and is then sent whole.

/** @import { ThrowFrame } from "./frame.js" */

import { choice } from "./choices.js";
import { h } from "./dom.js";
import { face, label, picture } from "./pieces.js";
import { answer, enter, store } from "./store.js";

/** @param {ThrowFrame} wanted */
export function realDice({ text, each }) {
  const { faces } = store.entry;
  const [isOne, isFull] = [each.length === 1, faces.length >= each.length];
  const send = (/** @type {string[]} */ all) => answer("rolled", { face: all.join(" ") });
  const keys = (each[Math.min(faces.length, each.length - 1)] ?? []).map((shown) => {
    const die = { kind: /** @type {const} */ ("die"), text: shown };
    const act = choice(() => (isOne ? send([shown]) : enter({ faces: [...faces, shown] })));
    const attributes = isFull ? { is: { cannot: true }, disabled: true } : { is: { can: true }, ...act };
    return h("button.piece", { key: shown, "aria-label": label(die), ...attributes }, face(die));
  });
  const entered = each.map((_, at) =>
    picture(at < faces.length ? { kind: "die", text: faces[at] } : { kind: "no die" }),
  );
  const onclick = () => enter({ faces: faces.slice(0, -1) });
  return [
    h("p.prompt", null, h("b", null, `${text}.`), keys.length > 0 && ` Tap what ${isOne ? "it" : "each"} shows.`),
    each.length > 1 &&
      h(
        "div.thrown",
        null,
        h("button.action.quiet", { disabled: !faces.length, onclick }, "Back"),
        h("span.entered", { role: "status", "aria-label": `${faces.length} of ${each.length} dice` }, entered),
        h("button.action.primary", isFull ? choice(() => send(faces)) : { disabled: true }, "Done"),
      ),
    h("div.buttons", null, keys),
  ];
}
