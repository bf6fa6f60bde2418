// Between a passage's offsets, which count code points, and the page.

const WORD = /[\p{L}\p{M}\p{Nd}₀-₉]+(?:[⁰¹²³⁴-⁹]?[⁺⁻])?|[⁰¹²³⁴-⁹]+|\S/gu;

/** The { start, end } of each word and sign of a text that begins at `opening`. */
export function wordsOf(text, opening) {
  let [units, points] = [0, opening];
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    const start = points + index - units; // only spaces lie between, and each is one unit
    [units, points] = [index + word.length, start + [...word].length];
    return { start, end: points };
  });
}

export function overlap(one, other) {
  return one.start < other.end && other.start < one.end;
}

export function same(one, other) {
  return one.start === other.start && one.end === other.end;
}

/** The range of a node's text from `start` to `end`. */
export function rangeOf(node, start, end) {
  const range = new Range();
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  let passed = 0;
  while (passed < end && walker.nextNode()) {
    const points = [...walker.currentNode.data];
    const units = (offset) => points.slice(0, offset - passed).join("").length;
    if (start >= passed) range.setStart(walker.currentNode, units(start));
    range.setEnd(walker.currentNode, units(end));
    passed += points.length;
  }
  return range;
}

/** How many code points of a node's text lie before the caret. */
export function caretIn(node) {
  const { focusNode, focusOffset } = getSelection();
  const before = new Range();
  before.selectNodeContents(node);
  if (node.contains(focusNode)) before.setEnd(focusNode, focusOffset);
  return [...before.toString()].length;
}

/** Of boxes in reading order, the position of the one a row below (1) or above (-1) another. */
export function inNextRow(boxes, from, direction) {
  const beyond = (box, other) => direction * (box.top - other.top) > other.height / 2;
  const later = boxes.filter((box) => beyond(box, from));
  const row = later.filter((box) => !beyond(box, later.at(direction > 0 ? 0 : -1)));
  const distance = (box) => Math.abs(box.left - from.left);
  return boxes.indexOf(row.toSorted((a, b) => distance(a) - distance(b))[0]);
}
