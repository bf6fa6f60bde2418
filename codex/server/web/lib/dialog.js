// Modal dialogs. The browser keeps the focus inside, closes on Escape and gives the focus back.

import { el } from "./dom.js";

/** Shows a dialog and returns it. `dialog.close()` also removes it. */
export function openDialog(title, ...content) {
  const close = el(
    "button",
    { class: "quiet", "aria-label": "Close", onclick: () => dialog.close() },
    "×",
  );
  const dialog = el(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    el("header", {}, el("h2", {}, title), close),
    content,
  );
  document.querySelector("main > .view").append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolves to true if the user presses the button that says `verb`. */
export function confirmed(title, message, verb) {
  return new Promise((resolve) => {
    const dialog = openDialog(
      title,
      el("p", {}, message),
      el(
        "footer",
        {},
        el("button", { autofocus: true, onclick: () => dialog.close() }, "Cancel"),
        el("button", { class: "danger", onclick: () => dialog.close("yes") }, verb),
      ),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
