// Small parts that several steps use.

import { el } from "../lib/dom.js";

const GOLDEN_ANGLE = 137.5; // keeps the colours of neighbours in the list far apart

export const SETS = [["development", "Development"], ["validation", "Validation"]];

export function hue(concept) {
  return { "--hue": Math.round((concept.id * GOLDEN_ANGLE + 10) % 360) };
}

export function chip(concept) {
  return el("mark", { class: "chip", style: hue(concept), dir: "auto" }, concept.name);
}

/** `options` are [value, text] pairs. */
export function select(attributes, options, chosen) {
  const items = options.map(([value, text]) => el("option", { value, selected: value === chosen }, text));
  return el("select", attributes, items);
}

export function checkbox(label, attributes) {
  const box = el("input", { type: "checkbox", ...attributes });
  return [box, el("label", { class: "check" }, box, label)];
}

/** A button that asks for files, and gives them to `take`. */
export function fileButton(label, { accept, multiple = false, name, ...attributes }, take) {
  const input = el("input", { type: "file", accept, multiple, name, hidden: true });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // or the same file could not be chosen twice
    if (files.length) take(files);
  });
  return [el("button", { type: "button", onclick: () => input.click(), ...attributes }, label), input];
}

export function formWith(file) {
  const form = new FormData();
  form.append("file", file);
  return form;
}

export function form(attributes, submit, ...children) {
  const onsubmit = (event) => (event.preventDefault(), submit());
  return el("form", { ...attributes, onsubmit }, children);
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
