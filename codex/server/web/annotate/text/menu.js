// The commands for a selection, shown beside it.

import { el, fill, setStyle } from "../../lib/dom.js";

const GAP = 8;

export function commandMenu(run) {
  const node = el("div", { class: "menu", role: "menu", "aria-label": "Commands", hidden: true, onkeydown });
  // A click on it must not take the selection away.
  node.addEventListener("mousedown", (event) => event.preventDefault());

  function onkeydown(event) {
    const items = [...node.children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step || ["Enter", " "].includes(event.key)) event.stopPropagation();
    if (!step) return;
    event.preventDefault();
    items.at((items.indexOf(event.target) + step) % items.length).focus();
  }

  function open(commands, range, withFocus) {
    const item = (command) =>
      el("button", { role: "menuitem", class: "quiet", tabindex: -1, onclick: () => run(command) }, el("span", {}, command.label), keyCap(command.key));
    fill(node, commands.map(item)).hidden = false;
    const [at, frame] = [range.getBoundingClientRect(), node.offsetParent.getBoundingClientRect()];
    const above = at.bottom + GAP + node.offsetHeight > innerHeight && at.top > innerHeight / 2;
    setStyle(node, {
      top: `${(above ? at.top - GAP - node.offsetHeight : at.bottom + GAP) - frame.top}px`,
      left: `${Math.max(0, Math.min(at.left - frame.left, frame.width - node.offsetWidth))}px`,
    });
    if (withFocus) node.firstChild.focus();
  }

  return { node, open, close: () => (node.hidden = true) };
}

export function keyCap(key) {
  return key && el("kbd", { "aria-hidden": true }, key === "Delete" ? "Del" : key.toUpperCase());
}
