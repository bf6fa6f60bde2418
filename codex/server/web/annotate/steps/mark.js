// Step 3: reading, searching and reviewing, which all annotate on one kind of board.

import { el, empty, fill } from "../../lib/dom.js";
import { Board } from "../text/board.js";
import { digitOf } from "../text/commands.js";
import { HELP } from "../text/keys.js";
import { keyCap } from "../text/menu.js";
import { chip } from "../widgets.js";
import { readMode } from "./read.js";
import { reviewMode } from "./review.js";
import { searchMode } from "./search.js";

const MODES = new Map([
  ["read", ["Read", readMode]],
  ["search", ["Search", searchMode]],
  ["review", ["Suggestions", reviewMode]],
]);

export function markStep(root, project, { path: [wanted, ...path], query }) {
  const lacking = ["papers", "concepts"].find((step) => !project[step] || project[step].length === 0);
  if (lacking) {
    const add = el("a", { class: "button primary", href: project.href([lacking]) }, `Add ${lacking}`);
    fill(root, empty(`There are no ${lacking} yet`, "Annotating needs a paper and a concept.", add));
    return () => {};
  }
  const mode = MODES.has(wanted) ? wanted : "read";
  const board = new Board(project);
  const [content, palette] = [el("div", { class: "stack" }), el("div", { class: "palette" })];
  const links = [...MODES].map(([name, [label]]) =>
    el("a", { href: project.href(["mark", name]), "aria-current": name === mode ? "page" : null }, label),
  );
  const next = el("a", { class: "button", href: project.href(["train"]) }, "Next: train");
  const keys = el("dl", { class: "keys" }, HELP.map(([key, meaning]) => [el("dt", {}, key.split(" ").map((cap) => [cap === "…" ? cap : el("kbd", {}, cap), " "])), el("dd", {}, meaning)]));
  fill(
    root,
    el(
      "div",
      { class: "page desk" },
      el("div", { class: "stack" }, el("nav", { class: "modes", "aria-label": "Ways to annotate" }, links, next), content),
      el(
        "aside",
        { class: "stack" },
        el("section", {}, el("h2", { class: "eyebrow" }, "Mark the selection as"), palette),
        el("details", { open: true }, el("summary", { class: "eyebrow" }, "Keys"), keys),
      ),
    ),
  );
  const refresh = MODES.get(mode)[1](content, project, board, { path, query });

  const button = (concept, position) =>
    el(
      "button",
      {
        class: "quiet",
        title: concept.note || null,
        onmousedown: (event) => event.preventDefault(), // which keeps the selection
        onclick: () => project.inTurn(() => board.mark(concept)),
      },
      keyCap(digitOf(position)),
      chip(concept),
      el("small", {}, concept.uses.toLocaleString("en")),
    );

  return () => {
    fill(palette, project.concepts.map(button));
    return refresh();
  };
}
