// The table's code, for the host to show.

import { h } from "./dom.js";

const QUIET = 3;

function code(rows) {
  const size = rows.length + 2 * QUIET;
  const squares = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + QUIET} ${y + QUIET}h1v1h-1z` : "")),
  );
  return h(
    "svg.code",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code of the link to join" },
    h("rect", { width: size, height: size, fill: "#fff" }),
    h("path", { d: squares.join(""), fill: "#000" }),
  );
}

export function invite(frame) {
  const isShared = frame.lan || frame.public;
  const words = isShared
    ? `Scan this with a phone${frame.public ? "" : " on the same Wi-Fi"}, or open the link.`
    : "Only this machine can open this link. To let phones in, start again with --lan.";
  const link = h("a", { href: frame.invite, target: "_blank", rel: "noopener" }, frame.invite);
  return h("div.invite", null, isShared && code(frame.code), h("div", null, h("p", null, words), link));
}
