// Annotating one paper from top to bottom.

import { counted, el, empty, fill } from "../../lib/dom.js";
import { checkbox, select } from "../../lib/forms.js";
import { go } from "../../lib/router.js";
import { chip } from "../widgets.js";

const DONE = "Everything in it is marked, so the model may learn that the rest is no concept";

export function readMode(root, project, board, { path: [wanted], query }) {
  const memory = `paper of ${project.key}`;
  const [bar, lost] = [el("div", { class: "row paper-bar" }), el("div")];
  let id = Number(wanted ?? sessionStorage.getItem(memory));
  let first = true;
  fill(root, bar, lost, el("div", { class: "card" }, board.node));

  const finish = (passages, done) => project.inTurn(() => board.edits.finish(passages, done));

  function row(passage, position, passages) {
    const heading = passage.section !== passages[position - 1]?.section && passage.section;
    // The box is ticked by what is stored, and never by the click alone.
    const onclick = (event) => (event.preventDefault(), finish([passage], !passage.done));
    const done = { checked: passage.done, tabindex: -1, onclick };
    const above = () => [
      heading && el("h3", { class: "eyebrow", dir: "auto" }, heading),
      el("span", { class: "finish", title: DONE }, checkbox("Done", done)[1]),
    ];
    return { key: passage.id, passage, heading, above };
  }

  function chooser(papers) {
    const option = (paper) => el("option", { value: paper.id, selected: paper.id === id }, paper.title);
    const groups = Map.groupBy(papers, (paper) => paper.role);
    const onchange = ({ target }) => go(project.href(["mark", "read", target.value]));
    const control = select({ class: "grow", "aria-label": "Paper", onchange }, []);
    return fill(control, [...groups].map(([label, members]) => el("optgroup", { label }, members.map(option))));
  }

  function unplacedItem(mark) {
    const concept = project.concept(mark.concept);
    const button = (label, run) =>
      el("button", { class: "small", onmousedown: (event) => event.preventDefault(), onclick: () => project.inTurn(run) }, label);
    return el(
      "li",
      { class: "row" },
      el("span", { class: "grow" }, `…${mark.before}`, el("b", {}, mark.text), `${mark.after}… `, chip(concept)),
      button("Place on the selection", () => board.mark(concept, mark)),
      button("Discard", () => board.edits.unmark(mark)),
    );
  }

  return async () => {
    const papers = await project.get("/papers");
    const paper = papers.find((each) => each.id === id) ?? papers[0];
    if (!paper) return fill(bar, empty("There are no papers", "Add some in the first step.")), board.show([]);
    id = paper.id;
    sessionStorage.setItem(memory, id);
    const { passages, unplaced } = await project.get(`/papers/${id}`);
    const done = paper.done === paper.passages;
    fill(
      bar,
      chooser(papers),
      el("span", { class: paper.role === "validation" ? "badge warn" : "badge" }, paper.role),
      el("small", {}, `${paper.done} of ${paper.passages} done`),
      el("button", { title: DONE, onclick: () => finish(passages, !done) }, done ? "Reopen the paper" : "Whole paper done"),
    );
    const heading = `The text has changed, and ${counted(unplaced.length, "mark")} could not be found again`;
    lost.hidden = !unplaced.length;
    fill(lost, el("section", { class: "notice unplaced" }, el("h3", {}, heading), el("ul", { class: "plain" }, unplaced.map(unplacedItem))));
    board.show(passages.map(row));
    if (first) arrive(board, query);
    first = false;
    return undefined;
  };
}

function arrive(board, { passage, start, end }) {
  const line = board.lines.find((each) => each.passage.id === Number(passage));
  if (!line) return board.select(board.lines[0]);
  line.node.scrollIntoView({ block: "center" });
  return board.select(line, end ? { start: Number(start), end: Number(end) } : undefined);
}

/** A link to a place in its paper. */
export function placeLink(project, { paper, passage, start, end }, ...content) {
  return el("a", { href: project.href(["mark", "read", paper], { passage, start, end }), dir: "auto" }, content);
}
