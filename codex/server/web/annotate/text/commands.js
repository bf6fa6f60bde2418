// What can be done with the selection. The menu lists these, and each key runs one.

import { go } from "../../lib/router.js";
import { slice } from "../../lib/spans.js";
import { chip } from "../widgets.js";
import { overlap, same } from "./geometry.js";

export function digitOf(position) {
  return "1234567890"[position];
}

/** [{ label, run, key? }] */
export function commandsFor(board) {
  const { project, edits, line, span, head } = board;
  const mark = line.markAt(span);
  if (head) return mark && mark.id !== head.id ? relating(board, mark) : [];
  const suggestion = line.suggestion && same(line.suggestion, span) ? line.suggestion : suggestionAt(line, span);
  const removable = mark ?? line.spans.find((each) => overlap(each, span));
  const name = suggestion && (project.concept(suggestion.concept) ?? project.relation(suggestion.relation)).name;
  const words = slice(line.passage.text, span.start, span.end);
  return [
    suggestion && { key: "y", label: `Accept as ${name}`, run: () => edits.answer(suggestion, true) },
    suggestion && { key: "n", label: "Reject", run: () => edits.answer(suggestion, false) },
    ...project.concepts.map((concept, position) => ({
      key: digitOf(position),
      label: chip(concept),
      run: () => board.mark(concept),
    })),
    mark && project.relations.length > 0 && { key: "r", label: "Relate to…", run: () => board.relateFrom(mark) },
    removable && { key: "Delete", label: mark ? "Remove the mark" : "Forget the rejection", run: () => edits.unmark(removable) },
    { key: "f", label: "Find all", run: () => go(project.href(["mark", "search"], { text: words, concept: (mark ?? suggestion)?.concept })) },
  ].filter(Boolean);
}

function suggestionAt(line, span) {
  return line.suggestions.find((each) => each.concept && overlap(each, span));
}

/** The relations that may lead from the first mark to the second, or else the other way. */
function relating(board, second) {
  const fitting = (head, tail) =>
    board.project.relations
      .filter((relation) => (relation.head ?? head.concept) === head.concept && (relation.tail ?? tail.concept) === tail.concept)
      .map((relation) => ({ relation, head, tail }));
  const forwards = fitting(board.head, second);
  return (forwards.length ? forwards : fitting(second, board.head)).map(({ relation, head, tail }, position) => ({
    key: digitOf(position),
    label: `${head.text} ${relation.name} → ${tail.text}`,
    run: () => (board.relateFrom(null), board.edits.relate(relation, head, tail)),
  }));
}
