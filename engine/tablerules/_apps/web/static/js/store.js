// What the page knows: the server's last frame, and the little that is the page's own.

export const store = {
  frame: null,
  isLost: false,
  /** Why the table will have no more to do with this page. */
  gone: "",
  /** Whether a request, or the hello of a new connection, has yet to be answered. */
  isBusy: true,
  /** The parts of a move that have been tapped, a piece that could begin several moves, and each stepper's number. */
  picks: [],
  pending: null,
  numbers: {},
  /** The page that is open over the table, and the last answer of each type. */
  page: "",
  answers: {},
  isWatching: false,
  send: () => false,
  draw: () => {},
};

export function change(changes) {
  Object.assign(store, changes);
  store.draw();
}

export function ask(request, fields = {}) {
  if (store.send({ do: request, ...fields })) change({ isBusy: true });
  else toast("The table can't be reached just now.");
}

/** A request that names the seat and the position that are on the screen. */
export function answer(request, fields = {}) {
  const { seat, position } = store.frame.play;
  ask(request, { seat, position, ...fields });
}

let fading;

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text.replaceAll("`", "");
  clearTimeout(fading);
  fading = setTimeout(() => element.replaceChildren(), 2500 + 45 * text.length);
}

export function nameOf(seat) {
  return store.frame.chairs[seat].name;
}
