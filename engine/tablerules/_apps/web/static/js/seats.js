// Who sits where: taking a seat, and the host's say over each.

import { h } from "./dom.js";
import { badge } from "./felt.js";
import { ask } from "./store.js";

/** A button for each seat that is waiting for its player. */
export function freeSeats({ chairs, play }) {
  const sit = (chair) => (_, button) =>
    ask("sit", { chair: chair.id, name: button.parentNode.querySelector(".latecomer")?.value ?? "" });
  const free = chairs.filter((chair) => chair.free && (chair.named || play));
  const words = "Your name, if it is not below";
  const field = { key: "name", maxlength: 30, autocomplete: "off", placeholder: words, "aria-label": words };
  const buttons = free.map((chair) =>
    h("button.action.primary", { key: chair.id, onclick: sit(chair) }, `Sit as ${chair.name}`),
  );
  return play && free.length > 0 ? [h("input.latecomer", field), ...buttons] : buttons;
}

export function joinForm(frame) {
  const isSeated = frame.chairs.some((chair) => chair.mine);
  const hasRoom =
    frame.chairs.some((chair) => chair.free && !chair.named) || !(frame.chairs.length >= frame.lobby.game.most);
  const onsubmit = (_, form) => {
    ask("sit", { chair: "", name: form.elements.name.value });
    form.reset();
  };
  const words = isSeated ? "Somebody else on this device" : "Your name";
  const form = h(
    "form.join",
    { onsubmit },
    h(
      "label",
      null,
      h("span", null, words),
      h("input", { name: "name", maxlength: 30, required: true, autocomplete: "off" }),
    ),
    h("button.action", { type: "submit", is: { primary: !isSeated } }, "Take a seat"),
  );
  return [hasRoom && form, h("div.buttons", null, freeSeats(frame))];
}

function state(chair) {
  if (chair.bot) return "a bot";
  if (chair.mine) return "on this device";
  return chair.free ? "free" : chair.here ? "here" : "away";
}

export function seatList(frame) {
  return h(
    "ol.seats",
    null,
    frame.chairs.map((chair, seat) => {
      const rename = (_, input) => ask("name", { chair: chair.id, name: input.value });
      const field = {
        value: chair.named ? chair.name : "",
        placeholder: chair.free ? "Empty seat" : chair.name,
        maxlength: 30,
      };
      const name =
        frame.lobby && (frame.host || chair.mine)
          ? h("input", { ...field, "aria-label": `Name of seat ${seat + 1}`, onchange: rename })
          : h("b", null, chair.free && !chair.named && frame.lobby ? "Empty seat" : chair.name);
      const about = h("div.about", null, name, h("small", null, state(chair)));
      return h("li", { key: chair.id }, badge(chair.name, seat), about, frame.host && controls(frame, chair));
    }),
  );
}

function controls(frame, chair) {
  const now = chair.bot ? `bot ${chair.bot}` : chair.free ? "free" : "kept";
  // An arrow key changes a list's choice at once, so nobody loses their seat without a question.
  const isSure = () => now !== "kept" || confirm(`Take ${chair.name}'s seat away from their device?`);
  const give = (_, select) => {
    if (isSure()) ask("give", { chair: chair.id, bot: select.value === "free" ? "" : select.value.slice(4) });
    else select.value = now;
  };
  const option = (value, words) => h("option", { value, selected: value === now }, words);
  const bots = [...new Set([...frame.bots, chair.bot].filter(Boolean))];
  const remove = {
    "aria-label": `Remove ${chair.name}'s seat`,
    onclick: () => isSure() && ask("remove", { chair: chair.id }),
  };
  return [
    h(
      "select",
      { "aria-label": `Who plays for ${chair.name}`, onchange: give },
      now === "kept" && option("kept", "A person"),
      option("free", now === "kept" ? "Another device" : "A person"),
      bots.map((bot) => option(`bot ${bot}`, `Bot: ${bot}`)),
    ),
    frame.lobby && !(frame.chairs.length <= frame.lobby.game.least) && h("button.remove", remove, "×"),
  ];
}
