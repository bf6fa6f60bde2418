// Pieces that several panels show.

import { el } from "../lib/dom.js";
import { kindName, kindStyle } from "../lib/kinds.js";
import { joined } from "../lib/papers.js";
import { marked } from "../lib/spans.js";

/** A passage with its entities marked, and with a link for each of `marks`. */
export function passage(paper, id, text, marks = []) {
  return marked(text, [...marks, ...paper.entitiesIn(id)], (span, content) => {
    if (!span.targets) return entityMark(span, content, { "data-item": span.id });
    const title = span.targets.map((target) => paper.items.get(target).text).join("\n\n");
    return el(
      "a",
      { href: paper.address({ at: span.targets.join() }), "data-item": span.id, title },
      content,
    );
  });
}

export function entityMark({ type, link }, content, attributes) {
  const title = joined(": ", kindName(type), link?.label);
  return el("mark", { style: kindStyle(type), "data-type": type, title, ...attributes }, content);
}

/** Something that a click chooses. The link in its margin does the same for the keyboard. */
export function item(paper, id, ...content) {
  const page = paper.items.get(id).places[0]?.page;
  const link =
    page &&
    el(
      "a",
      { class: "folio", href: paper.address({ at: id }), "aria-label": `Show on p. ${page}` },
      `p. ${page}`,
    );
  return el("div", { class: "item", "data-item": id }, link, content);
}

/** Links back to where the text names a reference, figure or table. */
export function callers(paper, id, verb) {
  const links = paper.callersOf(id).map((mark) => {
    const { section, places } = paper.items.get(mark);
    const page = places.length ? `p. ${places[0].page}` : "text";
    const label = joined(", ", page, section.title);
    return el("a", { href: paper.address({ at: mark }), title: label, "aria-label": label }, page);
  });
  return links.length > 0 && el("p", { class: "callers row" }, el("span", {}, verb), links);
}

export function caption(paper, { id, label, caption: text }) {
  return el(
    "p",
    { class: "caption", dir: "auto" },
    label && el("b", {}, `${label}. `),
    passage(paper, id, text ?? ""),
  );
}

/** An identifier comes from a graph's file, so only a web address becomes a link. */
export function outward(label, address) {
  return /^https?:\/\//.test(address)
    ? el("a", { href: address, target: "_blank", rel: "noreferrer" }, label)
    : label;
}

export function doiLink(doi) {
  return doi && outward(doi, `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`);
}

/** "Cell 12(3), 33–41, 2019". */
export function imprint({ journal, volume, issue, first_page, last_page, year }) {
  const number = joined("", volume, issue && `(${issue})`);
  return joined(", ", joined(" ", journal, number), joined("–", first_page, last_page), year);
}

export function fullName({ given, family }) {
  return joined(" ", given, family);
}

/** The `style` that puts a box into a parent of this size, at whatever scale that is shown. */
export function placed([x0, top, x1, bottom], [width, height]) {
  const share = (length, whole) => `${(100 * length) / whole}%`;
  return {
    left: share(x0, width),
    top: share(top, height),
    width: share(x1 - x0, width),
    height: share(bottom - top, height),
  };
}
