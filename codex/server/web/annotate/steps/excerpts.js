// Sentences from many papers, as rows for a board.

import { el } from "../../lib/dom.js";
import { placeLink } from "./read.js";

/** Each row also has `source()`, which makes a link to its paper. */
export async function excerptRows(project, { excerpts, passages }) {
  const papers = new Map((await project.get("/papers")).map((paper) => [paper.id, paper]));
  return excerpts.map(({ passage: id, start, end, opening, closing }) => {
    const passage = passages.find((each) => each.id === id);
    const paper = papers.get(passage.paper);
    const source = () =>
      el(
        "small",
        { class: "source" },
        paper?.role === "validation" && el("span", { class: "badge warn" }, "validation"),
        placeLink(project, { paper: passage.paper, passage: id, start, end }, paper?.title),
      );
    return { key: `${id}:${start}:${end}`, passage, opening, closing, focus: { start, end }, role: paper?.role, source };
  });
}
