// Each reference as it was understood, over its printed text and the places that cite it.

import { el, empty } from "../../lib/dom.js";
import { callers, doiLink, fullName, imprint, item } from "../parts.js";

export function references(paper) {
  const found = paper.document.references;
  if (!found.length)
    return empty(
      "No references were found",
      "The paper has no reference list, or it was read as running text.",
    );
  return found.map((work, n) =>
    item(
      paper,
      `b${n}`,
      el(
        "div",
        { class: "reference" },
        work.label && el("span", { class: "count" }, work.label),
        el(
          "div",
          { class: "grow" },
          work.title ? understood(work) : el("p", {}, work.raw),
          callers(paper, `b${n}`, "Cited on"),
        ),
      ),
    ),
  );
}

function understood(work) {
  return [
    el("h2", { dir: "auto" }, work.title),
    el("p", {}, work.authors.map(fullName).join(", ")),
    el("p", {}, el("i", {}, imprint(work)), " ", doiLink(work.doi)),
    el("p", { class: "printed" }, el("b", {}, "As printed: "), work.raw),
  ];
}
