// Building elements, and bringing the page level with them. Text only ever becomes text nodes.

const SVG = new Set(["svg", "use", "path", "rect"]);
const EVENTS = ["click", "change", "input", "submit"];

/** `h("button.primary", {onclick, "aria-label": "Go"}, "Go")`. `vars` are CSS variables; `key` is an identity. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const { vars = {}, is = {}, key, ...rest } = attributes ?? {};
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) element.setAttribute("class", classes.join(" "));
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
  element.key = key;
  element.handlers = {};
  for (const [name, value] of Object.entries(rest)) {
    if (name.startsWith("on")) element.handlers[name.slice(2)] = value;
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Elements are kept where they can be, so that a tap, the focus or typing outlives somebody else's move. */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const kept = children.map((child) => {
    const at = spare.findIndex((old) => isSame(old, child));
    return at < 0 ? child : update(spare.splice(at, 1)[0], child);
  });
  for (const old of spare) old.remove();
  kept.forEach((child, at) => {
    if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
  });
}

function isSame(old, fresh) {
  return old.nodeName === fresh.nodeName && old.key === fresh.key && old.classList?.[0] === fresh.classList?.[0];
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  const isChanged = old.getAttribute("value") !== fresh.getAttribute("value");
  const value = fresh.value;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content policy forbids setting the attribute itself.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  old.handlers = fresh.handlers;
  patch(old, [...fresh.childNodes]);
  if (old.type === "checkbox") old.checked = fresh.checked;
  else if (old.nodeName === "SELECT") old.value = value;
  else if (old.nodeName === "INPUT" && fresh.hasAttribute("value")) {
    if (isChanged || old !== document.activeElement) old.value = value;
  }
  return old;
}

for (const type of EVENTS) {
  document.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    const element = event.composedPath().find((each) => each.handlers?.[type]);
    element?.handlers[type](event, element);
  });
}

export function symbol(name) {
  return h("svg.symbol", { viewBox: "0 0 20 20", "aria-hidden": "true" }, h("use", { href: `#${name}` }));
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function either(words) {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
}

export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}
