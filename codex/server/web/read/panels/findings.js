// The relations that the paper states, and the results that it reports.

import { el, empty, percent } from "../../lib/dom.js";
import { kindName } from "../../lib/kinds.js";
import { joined } from "../../lib/papers.js";
import { entityMark, item } from "../parts.js";

export function findings(paper) {
  const { relations, results } = paper.document;
  if (!relations.length && !results.length) {
    return empty(
      "No relations or results were found",
      "Codex looks for statements such as “a drug induces a disease”, and for scores of methods on data sets.",
    );
  }
  return [
    relations.length > 0 && el("h2", { class: "eyebrow" }, "Relations"),
    relations.map((relation, n) => item(paper, `r${n}`, relationView(paper, relation))),
    results.length > 0 && el("h2", { class: "eyebrow" }, "Results"),
    results.map((result, n) => item(paper, `x${n}`, resultView(paper, result))),
  ];
}

function relationView(paper, { type, head, tail, score, evidence }) {
  const end = (id) => {
    const { entity } = paper.items.get(id);
    return el("a", { href: paper.address({ at: id }) }, entityMark(entity, entity.text));
  };
  return [
    el(
      "p",
      { class: "relation" },
      end(head),
      el("span", { class: "muted" }, ` ${kindName(type)} `),
      end(tail),
      " ",
      el("span", { class: "badge", title: "How sure Codex is" }, percent(score)),
    ),
    evidence && el("p", { class: "evidence" }, evidence),
  ];
}

function resultView(paper, { method, task, dataset, metric, value, passage }) {
  const source = paper.items.get(passage).table?.label ?? "the text";
  return el(
    "div",
    { class: "result" },
    el("b", {}, value),
    el(
      "div",
      { class: "grow" },
      el("p", {}, joined(" of ", metric, method)),
      el(
        "small",
        {},
        joined(" · ", task, dataset),
        (task || dataset) && " · ",
        el("a", { href: paper.address({ at: passage }) }, `from ${source}`),
      ),
    ),
  );
}
