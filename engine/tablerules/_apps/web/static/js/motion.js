// Showing a move happen. The new position is already drawn, so nothing here holds up a tap.

import { zoneKey } from "./choices.js";
import { heldIn } from "./dice.js";
import { face } from "./pieces.js";

const FLIGHT_MS = 380;
const still = matchMedia("(prefers-reduced-motion: reduce)");

function all(selector, within = document.getElementById("app")) {
  return [...within.querySelectorAll(selector)];
}

/** Where each zone and each face-up card is. */
export function measure() {
  if (still.matches) return null;
  const places = (name) =>
    new Map(all(`[data-${name}]`).map((each) => [each.dataset[name], each.getBoundingClientRect()]));
  return { zones: places("zone"), cards: places("card"), seats: places("seat") };
}

export function animate(beats, before) {
  if (!beats.length) return;
  const now = measure();
  const where = (zone, first, second) =>
    first.zones.get(zoneKey(zone)) ?? second.zones.get(zoneKey(zone)) ?? first.seats.get(String(zone.owner));
  const landed = new Map();
  let delay = 0;
  for (const beat of beats) {
    const home = all("[data-zone]").find((each) => each.dataset.zone === zoneKey(beat.zone));
    if (beat.kind === "roll" && home) {
      const loose = all(".die", home).filter((_, at) => !heldIn(zoneKey(beat.zone)).includes(at));
      loose.slice(-beat.pieces?.length).forEach(tumble);
    }
    if (beat.kind !== "cards") continue;
    const to = where(beat.zone, now, before);
    (beat.pieces ?? []).forEach((piece, at) => {
      const earlier = landed.get(piece.card);
      const from = earlier?.to ?? before.cards.get(piece.card) ?? where(beat.source, before, now);
      if (!from || !to) return;
      const resting = home && piece.card && all("[data-card]", home).find((each) => each.dataset.card === piece.card);
      const leaves = delay + at * 45;
      // A card that has left the felt stays in sight until it flies.
      const appears = earlier ? earlier.at : before.cards.has(piece.card) ? 0 : leaves;
      const goal = resting?.getBoundingClientRect() ?? to;
      fly(piece, from, goal, Math.min(appears, leaves), leaves);
      if (resting && !resting.closest("button")) resting.animate({ opacity: [0, 0] }, leaves + FLIGHT_MS);
      if (piece.card) landed.set(piece.card, { to: goal, at: leaves + FLIGHT_MS });
    });
    delay = Math.min(delay + 120, 600);
  }
}

function tumble(die, at) {
  const turn = at % 2 ? 1 : -1;
  die.animate(
    [
      { transform: `translate(${turn * 14}px, -34px) rotate(${turn * 400}deg) scale(0.6)`, opacity: 0.2 },
      { transform: `translate(0, 3px) rotate(${turn * 50}deg)`, opacity: 1, offset: 0.6 },
      { transform: `translate(0, -5px) rotate(${turn * -10}deg)`, offset: 0.8 },
      { transform: "none" },
    ],
    { duration: 480 + 40 * at, easing: "ease-out" },
  );
}

function fly(piece, from, to, appears, leaves) {
  const ghost = face(piece);
  document.getElementById("air").append(ghost);
  const at = (box) => {
    const scale = Math.min(
      1.1,
      Math.max(0.5, Math.min(box.height / ghost.offsetHeight, box.width / ghost.offsetWidth)),
    );
    const [x, y] = [box.x + (box.width - ghost.offsetWidth) / 2, box.y + (box.height - ghost.offsetHeight) / 2];
    return { transform: `translate(${x}px, ${y}px) scale(${scale})`, opacity: 1 };
  };
  const duration = leaves - appears + FLIGHT_MS;
  const frames = [at(from), { ...at(from), offset: (leaves - appears) / duration, easing: "ease-in-out" }, at(to)];
  ghost.animate(frames, { delay: appears, duration }).onfinish = () => ghost.remove();
}
