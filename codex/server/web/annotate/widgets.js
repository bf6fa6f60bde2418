// Small parts that several steps use.

import { el } from "../lib/dom.js";

const GOLDEN_ANGLE = 137.5; // keeps the colours of neighbours in the list far apart

export const SETS = [["development", "Development"], ["validation", "Validation"]];

export function hue(concept) {
  return { "--hue": Math.round((concept.id * GOLDEN_ANGLE + 10) % 360) };
}

export function chip(concept) {
  return el("mark", { class: "concept", style: hue(concept), dir: "auto" }, concept.name);
}

/** `columns` are headings, of which those in `numbers` are set right. */
export function table(label, columns, numbers, ...rows) {
  const heads = columns.map((name) => el("th", { class: numbers.includes(name) ? "number" : null }, name));
  const content = el("table", { "aria-label": label }, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
  return el("div", { class: "scrolls" }, content);
}

export function numberCell(value) {
  return el("td", { class: "number" }, value.toLocaleString("en"));
}

export function intro(heading, text) {
  return el("div", { class: "intro" }, el("h2", {}, heading), el("p", { class: "muted" }, text));
}

export function isTyping({ target }) {
  return Boolean(target.closest("dialog, textarea, input:not([type=checkbox], [type=radio])"));
}

/** Refills a list, and gives the focus back to the control with the same `data-place`. */
export function keepingFocus(root, refill) {
  const place = root.contains(document.activeElement) && document.activeElement.dataset.place;
  refill();
  if (place) root.querySelector(`[data-place="${place}"]`)?.focus();
}

export function statement(head, relation, tail) {
  return el("span", {}, el("bdi", {}, head), " ", el("b", {}, relation), " → ", el("bdi", {}, tail));
}
