// A model's scores on the validation set, and its mistakes.

import { counted, el } from "../../lib/dom.js";
import { chip, numberCell, table } from "../widgets.js";
import { placeLink } from "./read.js";

const FAULTS = {
  missed: () => "Missed",
  "not marked": () => "Found, but not marked",
  "other bounds": (instead) => `Found as “${instead}”`,
  "other class": (instead) => `Taken for ${instead}`,
};
const MEANINGS = "Precision is the share of the model's findings that you marked, and recall the share of your marks that it found. New names are marked in no development paper.";

export function figure(value) {
  return value === null ? "–" : value.toFixed(2);
}

export function scoresOf(project, run, { concepts, relations, notes }) {
  const scored = concepts.some(({ count }) => count);
  const link = (parts, label, kind = "") => el("a", { class: `button ${kind}`, href: project.href(parts) }, label);
  const mistakes = [...concepts.map((score) => mistakesOf(project, score, "concepts")), ...relations.map((score) => mistakesOf(project, score, "relations"))].filter(Boolean);
  return [
    el("div", { class: "row" }, el("h2", { class: "grow" }, `Model ${run.id} on the validation set`), link(["mark", "review"], "Review suggestions"), link(["share", run.id], "Next: share")),
    run.revision !== project.history.revision && el("p", { class: "notice" }, "The project has changed since this model was trained."),
    !scored && el("p", { class: "notice" }, "No validation paper has a mark, so there is nothing to score on. Annotate one, and train again."),
    el(
      "div",
      { class: "card stack" },
      scoreTable(project, "concepts", concepts),
      relations.length > 0 && scoreTable(project, "relations", relations),
      [MEANINGS, ...notes].map((note) => el("small", {}, note)),
    ),
    mistakes.length > 0 && el("section", { class: "card stack mistakes" }, el("h3", {}, "Mistakes"), mistakes),
  ];
}

/** By the name that it had in training, if it has been renamed or deleted since. */
function nameOf(project, kind, type) {
  const term = project.term(kind, type);
  return term && kind === "concepts" ? chip(term) : (term?.name ?? type);
}

function scoreTable(project, kind, scores) {
  const names = kind === "concepts";
  const numbers = ["Learned from", "Tested on", "Precision", "Recall", "F1", names ? "New names found" : ""];
  const row = (score) =>
    el(
      "tr",
      { class: score.type ? null : "sum" },
      el("td", {}, score.type ? nameOf(project, kind, score.type) : "All"),
      [score.learned, score.count, ...[score.precision, score.recall, score.f1].map(figure)].map(numberCell),
      numberCell(score.new ? `${score.new_found} of ${score.new}` : names ? "–" : ""),
    );
  const rows = scores.filter(({ type }) => type || scores.length > 2).map(row);
  return el("div", { class: "scores" }, table(`Scores of ${kind}`, [names ? "Concept" : "Relation", ...numbers], numbers, rows));
}

function mistakesOf(project, { type, errors, mistakes }, kind) {
  const item = (mistake) =>
    el(
      "li",
      {},
      el("span", { class: mistake.fault === "missed" ? "badge bad" : "badge warn" }, FAULTS[mistake.fault](mistake.instead)),
      placeLink(project, mistake, mistake.before, el("b", {}, mistake.text), mistake.after),
    );
  const cut = errors > mistakes.length ? `, the first ${mistakes.length} shown` : "";
  const summary = el("summary", {}, nameOf(project, kind, type), ` ${counted(errors, "mistake")}${cut}`);
  // The list stays open for a user who goes to a mistake and comes back.
  const name = `${kind} ${type}`;
  const onclick = () => history.replaceState(name, "");
  return errors > 0 && el("details", { open: history.state === name }, summary, el("ul", { class: "plain", onclick }, mistakes.map(item)));
}
