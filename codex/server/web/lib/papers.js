// A paper of the library, as lists show it.

import { el } from "./dom.js";

const AUTHORS_SHOWN = 3;

export function joined(separator, ...parts) {
  return parts.filter(Boolean).join(separator);
}

/** Its title, which links to `address` if there is one, over its authors and imprint. */
export function paperHeading(paper, address) {
  const { authors, journal, year } = paper;
  const names =
    joined(", ", ...authors.slice(0, AUTHORS_SHOWN)) + (authors[AUTHORS_SHOWN] ? " et al." : "");
  const title = paper.title ?? paper.name ?? "Untitled";
  return el(
    "div",
    { class: "paper-heading grow" },
    el("h3", { dir: "auto" }, address ? el("a", { href: address }, title) : title),
    el("small", {}, joined(" · ", names, journal, year)),
  );
}
