import { el } from "../lib/dom.js";
import { kindName } from "../lib/kinds.js";
import { joined, paperHeading } from "../lib/papers.js";
import { href } from "../lib/router.js";
import { marked } from "../lib/spans.js";

const UNREAD = { no_pdf: "No PDF", pending: "Not read yet", failed: "Could not be read" };

/** A paper and its best passage. The link opens the reader there. */
export function hitView(hit) {
  const { sha256, status, passage, page, section, part, snippet, marks } = hit;
  const readable = status === "done" || page;
  const address = readable && href(["read", sha256], passage ? { at: passage } : { page });
  const spans = (marks ?? []).map(([start, end]) => ({ start, end }));
  return el(
    "li",
    {},
    el(
      "div",
      { class: "row" },
      paperHeading(hit, address),
      !readable && el("span", { class: "badge" }, UNREAD[status]),
    ),
    snippet && [
      el(
        "p",
        { class: "snippet", dir: "auto" },
        marked(snippet, spans, (_, content) => el("mark", {}, content)),
      ),
      el(
        "small",
        { class: "where" },
        joined(" · ", section || kindName(part), page && `page ${page}`),
      ),
    ],
  );
}
