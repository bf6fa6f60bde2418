// Short messages over the page. An error stays until it is dismissed.

import { el } from "./dom.js";

const SHOWN_MS = 6000;
const shelf = document.getElementById("toasts");

/** toast("Deleted", { action: { label: "Undo", run } }) */
export function toast(message, { error = false, action } = {}) {
  const close = () => note.remove();
  const note = el(
    "div",
    { class: error ? "toast error" : "toast", role: error ? "alert" : "status" },
    el("span", {}, message),
    action && el("button", { onclick: () => (close(), action.run()) }, action.label),
    el("button", { "aria-label": "Dismiss", onclick: close }, "×"),
  );
  shelf.replaceChildren(note);
  if (!error) setTimeout(close, SHOWN_MS);
}

export function showError(error) {
  toast(sentence(error.message), { error: true });
}

/** The service words a fault to follow a file's name. Here it stands alone. */
export function sentence(message) {
  return message.replace(/^./, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.");
}
