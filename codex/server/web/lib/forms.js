// Controls, and the ways in which a user hands over files.

import { el } from "./dom.js";

export const PAPERS = ".pdf,.txt";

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

export function formWith(file, password) {
  const form = new FormData();
  form.append("file", file);
  if (password) form.append("password", password);
  return form;
}

export function form(attributes, submit, ...children) {
  const onsubmit = (event) => (event.preventDefault(), submit());
  return el("form", { ...attributes, onsubmit }, children);
}

export function takeDrops(zone, onfiles) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  zone.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("dropping");
    onfiles([...event.dataTransfer.files]);
  });
}

/** Asks for a PDF's password. `again` is after a wrong one. */
export function passwordForm(onpassword, again) {
  const input = el("input", { type: "password", "aria-label": "Password", placeholder: "Password", required: true, autocomplete: "off", class: "grow" });
  return form(
    { class: "password stack" },
    () => onpassword(input.value),
    el("p", { class: again ? "notice bad" : "notice", role: "alert" }, again ? "That password is wrong." : "This PDF needs a password."),
    el("div", { class: "row" }, input, el("button", { class: "primary" }, "Unlock")),
  );
}
