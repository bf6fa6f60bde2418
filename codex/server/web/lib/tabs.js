// A row of tabs that the arrow keys move along.

import { el } from "./dom.js";

/** How far a tab stands out of a row that is too narrow for all. */
function overhang(button) {
  const [own, row] = [button, button.parentNode].map((node) => node.getBoundingClientRect());
  return Math.min(own.left - row.left, 0) + Math.max(own.right - row.right, 0);
}

/**
 * `items` are { id, label, count }. `onpick(id)` is the user's choice, and `select(id)` shows one.
 * The caller fills `panel`.
 */
export function tabs(name, items, onpick) {
  const prefix = name.toLowerCase().replaceAll(" ", "-");
  const panel = el("div", { role: "tabpanel", id: `${prefix}-panel`, tabindex: 0 });
  const buttons = items.map(({ id, label, count }) =>
    el(
      "button",
      { role: "tab", id: `${prefix}-${id}`, "aria-controls": panel.id, onclick: () => onpick(id) },
      label,
      count !== undefined && [" ", el("span", { class: "count" }, count)],
    ),
  );

  function onkeydown(event) {
    const at = buttons.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    const next = buttons.at(to % buttons.length);
    next.focus();
    next.click();
  }

  function select(id) {
    buttons.forEach((button, position) => {
      const selected = items[position].id === id;
      button.ariaSelected = selected;
      button.tabIndex = selected ? 0 : -1;
      if (!selected) return;
      panel.setAttribute("aria-labelledby", button.id);
      button.parentNode.scrollLeft += overhang(button);
    });
  }

  return {
    list: el("div", { role: "tablist", "aria-label": name, onkeydown }, buttons),
    panel,
    select,
  };
}
