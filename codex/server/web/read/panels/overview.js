// What the paper says of itself, and what Codex may have got wrong.

import { counted, el } from "../../lib/dom.js";
import { sentence } from "../../lib/toast.js";
import { doiLink, fullName, imprint, item, outward, passage } from "../parts.js";

const WARNINGS_SHOWN = 3; // more than these start folded

export function overview(paper) {
  const { metadata, source } = paper.document;
  const { title, authors, affiliations, abstract, keywords } = metadata;
  return [
    warnings(paper),
    item(
      paper,
      "title",
      el("h2", { class: "title", dir: "auto" }, passage(paper, "title", title ?? source.name)),
    ),
    authors.length > 0 && item(paper, "author", el("p", {}, authors.map(author))),
    affiliations.length > 0 &&
      item(
        paper,
        "affiliation",
        el(
          "ol",
          { class: "affiliations" },
          affiliations.map(({ text }) => el("li", {}, text)),
        ),
      ),
    item(paper, "metadata", facts(paper.document)),
    abstract &&
      item(
        paper,
        "abstract",
        el("h3", { class: "eyebrow" }, "Abstract"),
        el("p", { class: "prose abstract", dir: "auto" }, passage(paper, "abstract", abstract)),
      ),
    keywords.length > 0 &&
      item(
        paper,
        "keywords",
        el(
          "ul",
          { class: "keywords plain row", "aria-label": "Keywords" },
          keywords.map((word) => el("li", { class: "badge" }, word)),
        ),
      ),
  ];
}

function warnings(paper) {
  const notices = paper.document.warnings;
  const line = ({ page, message }) =>
    el(
      "li",
      {},
      page && [el("a", { href: paper.address({ page }) }, `Page ${page}`), ": "],
      sentence(message),
    );
  return (
    notices.length > 0 &&
    el(
      "details",
      { class: "notice warnings", open: notices.length <= WARNINGS_SHOWN },
      el("summary", {}, counted(notices.length, "warning")),
      el("ul", {}, notices.map(line)),
    )
  );
}

function author(person, position) {
  const places = person.affiliations.map((n) => n + 1).join();
  return [
    position > 0 && ", ",
    el("span", { title: person.email }, fullName(person)),
    places && el("sup", {}, places),
  ];
}

function facts({ metadata, source }) {
  const { doi, arxiv_id, license } = metadata;
  const known = [
    ["Published", imprint(metadata)],
    ["DOI", doiLink(doi)],
    ["arXiv", arxiv_id && outward(arxiv_id, `https://arxiv.org/abs/${arxiv_id}`)],
    ["Licence", license && outward(license, license)],
    ["File", source.pages ? `${source.name}, ${counted(source.pages, "page")}` : source.name],
  ].filter(([, value]) => value);
  return el(
    "dl",
    { class: "facts" },
    known.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
  );
}
