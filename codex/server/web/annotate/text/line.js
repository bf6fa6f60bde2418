// One passage, or some sentences of it, with its annotations.

import { el, fill } from "../../lib/dom.js";
import { marked, slice } from "../../lib/spans.js";
import { hue, statement } from "../widgets.js";
import { overlap, rangeOf, same, wordsOf } from "./geometry.js";

export class Line {
  text = el("p", { class: "prose", tabindex: -1, dir: "auto" });
  #above = el("div", { class: "above" });
  #below = el("ul", { class: "plain statements" });
  node = el("article", { class: "line" }, this.#above, this.text, this.#below);
  #drawn = "";

  constructor(project, edits) {
    Object.assign(this, { project, edits });
  }

  /**
   * `row` has a `passage`, and may have the `opening` and `closing` to show of it, the `focus` that
   * it is listed for, a `suggestion`, and `above`, which makes what stands over the text.
   */
  show(row) {
    const { passage, opening = 0, closing = [...passage.text].length, focus, suggestion } = row;
    Object.assign(this, { passage, opening, closing, focus, suggestion });
    const shown = (span) => overlap(span, { start: opening, end: closing });
    this.spans = passage.spans.filter(shown);
    this.marks = this.spans.filter((span) => !span.rejected);
    this.suggestions = passage.suggestions.filter(shown);
    const { concepts, relations } = this.project;
    const state = JSON.stringify([row, [...concepts, ...relations].map(({ name }) => name)]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const text = slice(passage.text, opening, closing);
    this.words = wordsOf(text, opening);
    this.node.classList.toggle("done", passage.done);
    this.text.classList.toggle("cells", text === passage.text && text.endsWith("\n"));
    fill(this.#above, row.above(this));
    fill(this.text, marked(text, this.#layers(), (layer, children) => el(layer.tag, layer.attributes, children)));
    fill(this.#below, this.#statements());
  }

  /** What the arrow keys step through: marks and suggestions whole, and the words between. */
  units() {
    const whole = [...this.marks, ...this.suggestions.filter(({ concept }) => concept)];
    const between = this.words.filter((word) => !whole.some((span) => overlap(span, word)));
    return [...whole, ...between].sort((a, b) => a.start - b.start);
  }

  /** The mark that a span touches, if it touches just one. */
  markAt(span) {
    const touched = this.marks.filter((mark) => overlap(mark, span));
    return touched.length === 1 ? touched[0] : undefined;
  }

  range({ start, end }) {
    return rangeOf(this.text, Math.max(0, start - this.opening), end - this.opening);
  }

  #layers() {
    const layer = (span, tag, attributes) => {
      const [start, end] = [Math.max(0, span.start - this.opening), span.end - this.opening];
      return { start, end, tag, attributes: { ...attributes, "data-start": span.start } };
    };
    const labelled = (span, kind, mood) => {
      const concept = this.project.concept(span.concept);
      return layer(span, "mark", { class: kind, style: hue(concept), "data-label": concept.name + mood, title: concept.note || null });
    };
    const free = (span) => !this.marks.some((mark) => overlap(mark, span));
    const rejection = (span) => layer(span, "span", { class: "rejected", title: `Not ${this.project.concept(span.concept).name}` });
    const suggested = this.suggestions.filter(({ concept }) => concept);
    return [
      ...(this.focus ? [layer(this.focus, "span", { class: "focus" })] : []),
      ...this.marks.map((span) => labelled(span, "marked", "")),
      ...suggested.map((span) => labelled(span, "suggested", "?")),
      ...this.spans.filter((span) => span.rejected && free(span) && !suggested.some((s) => overlap(s, span) && !same(s, span))).map(rejection),
    ];
  }

  #statements() {
    const { project, edits } = this;
    const words = (id) => this.passage.spans.find((span) => span.id === id)?.text;
    const button = (label, sign, run) =>
      el("button", { class: "quiet small", "aria-label": label, title: label, onclick: () => project.inTurn(run) }, sign);
    const item = (kind, { relation, head, tail, tail_text }, ...buttons) =>
      el("li", { class: kind }, statement(words(head), project.relation(relation).name, tail_text ?? words(tail)), buttons);
    const stated = this.passage.statements.filter(({ head }) => this.marks.some(({ id }) => id === head));
    const proposed = this.suggestions.filter(({ id, relation }) => relation && id !== this.suggestion?.id);
    return [
      stated.map((each) => {
        const label = each.rejected ? "Forget the rejection" : "Remove the relation";
        return item(each.rejected ? "rejected" : "stated", each, button(label, "×", () => edits.unrelate(each)));
      }),
      proposed.map((each) =>
        item("suggested", each, button("Accept the relation", "✓", () => edits.answer(each, true)), button("Reject the relation", "×", () => edits.answer(each, false))),
      ),
    ];
  }
}
