// Answering the model's suggestions, least certain first.

import { counted, el, empty, fill, percent } from "../../lib/dom.js";
import { select } from "../../lib/forms.js";
import { go } from "../../lib/router.js";
import { keyCap } from "../text/menu.js";
import { statement } from "../widgets.js";
import { excerptRows } from "./excerpts.js";

const NO_MODEL = ["Suggestions come from a trained model", "Mark some twenty examples of each concept under Read or Search. Then train, and come back."];
const NONE_LEFT = ["No suggestion is waiting", "Train again, and the new model looks through the development papers for more."];

export function reviewMode(root, project, board, { query }) {
  const options = [["", "All concepts and relations"], ...project.concepts.map(({ id, name }) => [id, name])];
  const onchange = ({ target }) => go(project.href(["mark", "review"], { concept: target.value }));
  const filter = select({ "aria-label": "Concept", onchange }, options, Number(query.concept));
  const [left, advice] = [el("h2", { class: "grow", role: "status" }), el("div")];
  const list = el("div", { class: "card listed" }, board.node);
  const train = el("a", { class: "button primary", href: project.href(["train"]) }, "Train");
  let total = Infinity;
  fill(root, el("div", { class: "row" }, left, filter), advice, list);

  function question({ concept, relation, head, tail }, passage) {
    if (concept) return null; // the text shows it
    const words = (id) => passage.spans.find((span) => span.id === id).text;
    return statement(words(head), project.relation(relation).name, words(tail));
  }

  function withButtons(row, suggestion) {
    const button = (label, key, yes) =>
      el("button", { class: "small", tabindex: -1, onclick: () => project.inTurn(() => board.edits.answer(suggestion, yes)) }, label, keyCap(key));
    const above = () => [
      button("Accept", "y", true),
      button("Reject", "n", false),
      question(suggestion, row.passage),
      el("span", { class: "badge", title: "How sure the model is" }, percent(suggestion.score)),
      row.source(),
    ];
    return { ...row, key: suggestion.id, suggestion, above };
  }

  return async () => {
    const queue = await project.get("/suggestions", { concept: query.concept });
    const rows = await excerptRows(project, queue);
    left.textContent = queue.total ? `${counted(queue.total, "suggestion")}, least certain first` : "";
    fill(advice, !queue.total && empty(...(project.model ? NONE_LEFT : NO_MODEL), train));
    list.hidden = !queue.total;
    const [earlier, undone] = [board.lines, project.history.redo && queue.total > total];
    total = queue.total;
    board.show(rows.map((row, position) => withButtons(row, queue.suggestions[position])));
    // After an undo, the next key is meant for the suggestion that has come back.
    const next = (undone || !board.line) && board.lines.find((line) => !earlier.includes(line));
    if (next) board.select(next);
  };
}
