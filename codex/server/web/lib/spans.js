// Spans of a text. The service counts code points, where JavaScript's strings count UTF-16 units.

/**
 * The text as strings and nodes, with `wrap(span, children)` around each { start, end }.
 * A span inside another is nested, and one that crosses another's end is wrapped in two pieces.
 */
export function marked(text, spans, wrap) {
  const points = [...text];

  function within(start, end, candidates) {
    const content = [];
    let done = start;
    let left = candidates;
    while (left.length) {
      const [first, ...rest] = left.toSorted(
        (a, b) => Math.max(a.start, done) - Math.max(b.start, done) || b.end - a.end,
      );
      const [from, to] = [Math.max(first.start, done), Math.min(first.end, end)];
      const inner = within(
        from,
        to,
        rest.filter((span) => span.start < to),
      );
      content.push(points.slice(done, from).join(""), wrap(first, inner));
      done = to;
      left = rest.filter((span) => Math.min(span.end, end) > to);
    }
    return [...content, points.slice(done, end).join("")];
  }

  const visible = spans.filter((span) => span.start < Math.min(span.end, points.length));
  return within(0, points.length, visible);
}

export function slice(text, start, end) {
  return [...text].slice(start, end).join("");
}

/** The { start, end } that is selected in a node whose text is exactly a passage's, or null. */
export function selectedSpan(node) {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(node)) return null;
  const range = selection.getRangeAt(0);
  const offsetOf = (container, offset) => {
    const before = new Range();
    before.selectNodeContents(node);
    if (before.comparePoint(container, offset) <= 0) before.setEnd(container, offset);
    return [...before.toString()].length;
  };
  const start = offsetOf(range.startContainer, range.startOffset);
  const end = offsetOf(range.endContainer, range.endOffset);
  return start < end ? { start, end } : null;
}
