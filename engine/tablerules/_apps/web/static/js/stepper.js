// Choosing one of many numbers.

import { choice, take } from "./choices.js";
import { h } from "./dom.js";
import { change, store } from "./store.js";

const FEW = 6;
const WIDE = 30;

/** The stretches of numbers that these taps allow, if there are too many for a button each. */
export function stretches(taps) {
  if (!taps.every(({ part }) => part.kind === "number" && (part.sure || part.up_to))) return null;
  const found = taps
    .map(({ part }) => [Number(part.text), part.up_to ?? Number(part.text)])
    .sort((a, b) => a[0] - b[0]);
  const count = found.reduce((sum, [low, high]) => sum + high - low + 1, 0);
  const isRun = found.at(-1)[1] - found[0][0] + 1 === count;
  return count > taps.length || (count > FEW && isRun) || count > WIDE ? found : null;
}

export function stepper(taps, allowed, caption, name) {
  const [least, most] = [allowed[0][0], allowed.at(-1)[1]];
  const above = (number) => Math.max(number, (allowed.find(([, high]) => high >= number) ?? [most])[0]);
  const below = (number) => Math.min(number, (allowed.findLast(([low]) => low <= number) ?? [least, least])[1]);
  const now = store.numbers[caption] ?? least;
  const set = (number) => change({ numbers: { ...store.numbers, [caption]: Math.min(Math.max(number, least), most) } });
  const typed = (_, input) => set(above(Math.round(Number(input.value)) || least));
  const nudge = (words, sign, to, disabled) =>
    h("button.nudge", { "aria-label": words, disabled, onclick: () => set(to) }, sign);
  const field = { min: least, max: most, value: now };
  const make = () => {
    const text = String(store.numbers[caption] ?? least);
    take({ parts: taps[0].parts, part: { ...taps[0].part, text } });
  };
  return h(
    "div.stepper",
    { key: caption, role: "group", "aria-label": `${caption}: ${least} to ${most}` },
    name && h("span.lead.above", null, caption, h("small", null, `which ${name}?`)),
    nudge("Less", "−", below(now - 1), now <= least),
    h("input", { ...field, type: "number", inputmode: "numeric", "aria-label": "Number", onchange: typed }),
    nudge("More", "+", above(now + 1), now >= most),
    h("button.action", choice(make), `${caption} ${now}`),
    most - least > WIDE && h("input.slider", { ...field, type: "range", "aria-label": "Slider", oninput: typed }),
  );
}
