// The running text, with its entities, citations and pointers.

import { el, empty } from "../../lib/dom.js";
import { joined } from "../../lib/papers.js";
import { marksOf } from "../paper.js";
import { item, passage } from "../parts.js";

export function text(paper) {
  const { sections, equations, footnotes } = paper.document;
  if (!sections.length && !footnotes.length)
    return empty("No running text was found", "Overview shows any warnings.");
  const following = Map.groupBy(equations, ({ after }) => (paper.items.has(after) ? after : null));
  const equationsAfter = (id) =>
    (following.get(id) ?? []).map(({ id, text, number }) =>
      item(
        paper,
        id,
        el("p", { class: "prose equation" }, joined("  ", text, number && `(${number})`)),
      ),
    );
  const paragraph = (each) => [
    item(
      paper,
      each.id,
      el(
        "p",
        { class: `prose ${each.kind}`, dir: "auto" },
        passage(paper, each.id, each.text, marksOf(each)),
      ),
    ),
    equationsAfter(each.id),
  ];
  const section = ({ title, level, paragraphs }, n) =>
    paper.items.get(`s${n}`).tab === "text" && [
      title &&
        item(
          paper,
          `s${n}`,
          el(`h${Math.min(level + 1, 6)}`, { class: "heading", dir: "auto" }, title),
        ),
      paragraphs.map(paragraph),
    ];
  return [
    paper.document.entities.length > 0 &&
      el(
        "label",
        { class: "switch row muted" },
        el("input", { type: "checkbox", checked: true }),
        "Colour entities",
      ),
    sections.map(section),
    equationsAfter(null),
    footnotes.length > 0 && el("h2", { class: "eyebrow" }, "Footnotes"),
    footnotes.map((note, n) => item(paper, `n${n}`, el("small", {}, note.text))),
  ];
}
