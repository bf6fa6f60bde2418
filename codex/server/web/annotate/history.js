// Undo and redo. The history is the project's, so it outlasts the window.

import { el, fill } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { isTyping } from "./widgets.js";

export function historyBar(project) {
  const saved = el("small", { class: "saved", role: "status" });
  const undo = el("button", { onclick: () => reverse("undo") }, "Undo");
  const redo = el("button", { onclick: () => reverse("redo") }, "Redo");

  function reverse(direction) {
    project.inTurn(async () => {
      const step = project.history[direction];
      if (!step) return;
      await project.change("post", `/history/${step.id}`);
      toast(`${direction === "undo" ? "Undone" : "Redone"}: ${step.label}`);
    });
  }

  function onkeydown(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
    event.preventDefault();
    reverse(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  addEventListener("keydown", onkeydown, { signal: project.signal });
  project.onOffline = () => fill(saved, el("span", { class: "badge bad" }, "No connection: nothing can be saved"));
  project.onChange(() => {
    const { history } = project;
    saved.textContent = history.undo ? `Saved: ${history.undo.label}` : "";
    for (const [button, step] of [[undo, history.undo], [redo, history.redo]]) {
      button.disabled = !step;
      button.title = step?.label ?? "";
    }
  });
  return el("div", { class: "history" }, saved, undo, redo);
}
