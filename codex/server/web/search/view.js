// Search: #/search?q=…&entity=… lists the library's papers that fit, each by its best passage.

import { api } from "../lib/api.js";
import { busy, counted, el, empty, fill } from "../lib/dom.js";
import { go, href, setTitle } from "../lib/router.js";
import { sentence } from "../lib/toast.js";
import { searchForm } from "./form.js";
import { hitView } from "./hit.js";

const PAGE = 20;

export function mount(root, route) {
  const form = searchForm((query) =>
    href(["search"], query) === location.hash ? update({ query }) : go(href(["search"], query)),
  );
  const status = el("h2", { class: "eyebrow", "aria-live": "polite" });
  const results = el("div", { class: "stack" });
  let searching;

  async function update({ query }) {
    searching?.abort();
    searching = new AbortController();
    const page = Math.max(Number.parseInt(query.page) || 1, 1);
    const offset = PAGE * (page - 1);
    const asked = form.show(query);
    setTitle(query.q ? `${query.q} · Search` : "Search");
    fill(status);
    fill(results, busy("Searching"));
    try {
      const { hits, more } = await api.get(
        "v1/library/search",
        { ...asked, limit: PAGE, offset },
        searching.signal,
      );
      if (!hits.length)
        return void fill(
          results,
          href([], asked) === href([]) && page === 1 ? noLibrary() : noHits(),
        );
      fill(
        status,
        offset || more
          ? `Papers ${offset + 1} to ${offset + hits.length}`
          : counted(hits.length, "paper"),
      );
      const turn = (to, label) =>
        el("a", { class: "button", href: href(["search"], { ...asked, page: to }) }, label);
      fill(
        results,
        el("ol", { class: "papers card plain" }, hits.map(hitView)),
        el(
          "nav",
          { class: "row", "aria-label": "More papers" },
          page > 1 && turn(page - 1, "← Previous"),
          more && turn(page + 1, "Next →"),
        ),
      );
    } catch (error) {
      if (error.name === "AbortError") return;
      fill(
        results,
        error.status === 404
          ? noLibrary()
          : el("p", { class: "notice bad", role: "alert" }, sentence(error.message)),
      );
    }
  }

  fill(
    root,
    el(
      "div",
      { class: "page stack" },
      el("h1", {}, "Search the library"),
      form.node,
      el("div", { class: "stack hits" }, status, results),
    ),
  );
  form.node.elements.q.focus();
  update(route);
  return { update };
}

function noLibrary() {
  const advice = [
    "Drop PDFs into Read, or add a folder, Zotero or BibTeX with ",
    el("code", {}, "codex library add"),
    ".",
  ];
  return empty(
    "The library is empty",
    advice,
    el("a", { class: "button primary", href: href(["read"]) }, "Add papers"),
  );
}

function noHits() {
  return empty(
    "No paper fits",
    "A paper must have all the words and pass every filter. Try fewer, or put OR between words.",
  );
}
