// What the controls do when the table sends a frame or an answer.

import { store, toast } from "./store.js";

export function heardFrame(before, play) {
  const isMoved = before?.position !== play?.position || before?.seat !== play?.seat;
  if (isMoved) Object.assign(store, { pending: null, numbers: {} });
  if (isMoved || (!play?.turn?.begun && (!store.isBusy || play?.turn?.dead_end))) {
    if (!isMoved && store.picks.length && play?.turn?.dead_end) toast("That leads to no move. Begin again.");
    store.picks = [];
  }
  if (before?.seat == null || before.seat === play?.seat) return;
  // Nothing that was for the last reader's eyes stays on the screen.
  Object.assign(store, { page: store.page === "menu" ? "menu" : "", answers: {} });
  for (const id of ["air", "spoken"]) document.getElementById(id).replaceChildren();
}

export function heardAnswer() {
  if (!store.frame?.play?.turn?.begun) store.picks = [];
}

export function afterDraw() {}
