// Moving the selection by keyboard.

import { inNextRow } from "./geometry.js";

export const HELP = [
  ["← → ↑ ↓", "Move by word and row"],
  ["Shift ← →", "Select fewer or more words"],
  [", .", "Previous, next mark"],
  ["1 … 9 0", "Mark as a concept"],
  ["Enter", "All commands"],
  ["R", "Relate: at one mark, then the other"],
  ["Y N", "Accept, reject"],
  ["Del", "Remove"],
  ["F", "Find these words everywhere"],
  ["D", "Passage done"],
  ["Ctrl Z", "Undo"],
];

/** The function that a key stands for, if it moves the selection. */
export function movement(board, { key, shiftKey }) {
  const sideways = (direction) => (shiftKey ? resize(board, direction) : step(board, direction, (line) => line.units()));
  const annotated = (line) => line.units().filter((unit) => unit.concept);
  return new Map([
    ["ArrowLeft", () => sideways(-1)],
    ["ArrowRight", () => sideways(1)],
    ["ArrowUp", () => toRow(board, -1)],
    ["ArrowDown", () => toRow(board, 1)],
    ["Home", () => board.select(board.line, board.line.units()[0])],
    ["End", () => board.select(board.line, board.line.units().at(-1))],
    [",", () => step(board, -1, annotated)],
    [".", () => step(board, 1, annotated)],
  ]).get(key);
}

function step(board, direction, stops) {
  const { lines, span } = board;
  const ahead = (unit) => (direction > 0 ? unit.end > span.end : unit.start < span.start);
  for (let at = lines.indexOf(board.line); lines[at]; at += direction) {
    const units = stops(lines[at]).filter((unit) => lines[at] !== board.line || ahead(unit));
    if (units.length) return board.select(lines[at], units.at(direction > 0 ? 0 : -1));
  }
  return undefined;
}

/** Moves the end of the selection. At one word, going left takes in the words before. */
function resize(board, direction) {
  const { line, span, backwards } = board;
  const first = line.words.findIndex((word) => word.end > span.start);
  const last = line.words.findLastIndex((word) => word.start < span.end);
  const atStart = first === last ? direction < 0 : backwards;
  const [from, to] = (atStart ? [first + direction, last] : [first, last + direction]).map((at) => line.words[at]);
  if (from && to) board.select(line, { start: from.start, end: to.end }, atStart);
}

/** In a list, each line is one row, and is entered at the words that it is listed for. */
function toRow(board, direction) {
  const { lines, line, span } = board;
  const box = (each, unit) => each.range(unit).getClientRects()[0];
  const next = lines[lines.indexOf(line) + direction];
  if (line.focus) return next && board.select(next, next.focus);
  const stops = [line, next].filter(Boolean).flatMap((each) => each.units().map((unit) => [each, unit]));
  stops.sort(([a], [b]) => lines.indexOf(a) - lines.indexOf(b));
  const stop = stops[inNextRow(stops.map((each) => box(...each)), box(line, span), direction)];
  return stop && board.select(...stop);
}
