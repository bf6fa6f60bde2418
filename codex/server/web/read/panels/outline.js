// The table of contents.

import { el, empty } from "../../lib/dom.js";

export function outline(paper) {
  const lines = paper.document.sections.map(({ title, level, page }, n) => {
    const link = el(
      "a",
      { href: paper.address({ at: `s${n}` }) },
      el("span", { class: "grow" }, title),
      el("small", {}, page),
    );
    return title && el("li", { "aria-level": level, style: { "--level": level } }, link);
  });
  if (!lines.some(Boolean))
    return empty("No headings were found", "Text has the paragraphs in reading order.");
  return el("nav", { "aria-label": "Outline" }, el("ol", { class: "plain" }, lines));
}
