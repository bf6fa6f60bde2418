// Builds elements. A string only ever becomes text, so nothing in a paper can become markup.

/**
 * el("a", { class: "button", href, onclick }, "text", child, [more], condition && child)
 *
 * `on…` adds a listener, `style` takes an object of CSS properties, `true` makes a bare attribute,
 * and `false`, `null` and `undefined` are left out. `aria-…` attributes spell their booleans out.
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(node, value);
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      node.toggleAttribute(name, value);
    else node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replaces a node's children, which are given as to `el`. */
export function fill(node, ...children) {
  const content = new DocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) content.append(child);
  }
  node.replaceChildren(content);
  return node;
}

export function setStyle(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
}

/** What stands where there is nothing yet: why, and what to do. */
export function empty(heading, advice, ...actions) {
  return el("div", { class: "empty" }, el("h2", {}, heading), el("p", {}, advice), actions);
}

export function field(label, control, hint) {
  return el(
    "label",
    { class: "field" },
    el("span", {}, label),
    control,
    hint && el("small", {}, hint),
  );
}

export function busy(message) {
  return el("p", { class: "busy", role: "status" }, message);
}

/** "1 page", "1,200 pages". */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function percent(score) {
  return `${Math.round(100 * score)}%`;
}
