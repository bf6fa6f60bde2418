// The words and filters of a search. A control's name is the service's name for it.

import { el, field } from "../lib/dom.js";
import { form, select } from "../lib/forms.js";

const PARTS = {
  "": "Anywhere",
  title: "Title",
  abstract: "Abstract",
  introduction: "Introduction",
  methods: "Methods",
  results: "Results",
  discussion: "Discussion",
  conclusion: "Conclusion",
  funding: "Funding",
  caption: "Captions",
  table: "Tables",
};

export function searchForm(onsearch) {
  const values = () => Object.fromEntries(new FormData(node));
  const filters = el(
    "details",
    {},
    el("summary", { class: "muted" }, "Filters"),
    el(
      "div",
      { class: "filters" },
      field(
        "Entity",
        el("input", { name: "entity", placeholder: "such as paracetamol" }),
        "Under any of its names",
      ),
      field("Author", el("input", { name: "author" })),
      field("Years", el("input", { name: "year", placeholder: "such as 2018-2024" })),
      field("Look in", select({ name: "in" }, Object.entries(PARTS))),
    ),
  );
  const node = form(
    { class: "search-form stack", role: "search" },
    () => onsearch(values()),
    el(
      "div",
      { class: "row" },
      el("input", {
        type: "search",
        name: "q",
        class: "grow",
        "aria-label": "Words",
        placeholder: 'Words, "a phrase", mouse OR rat, immuno*',
      }),
      el("button", { class: "primary" }, "Search"),
    ),
    filters,
  );

  /** Fills the controls in, and gives what they then hold. */
  function show(query) {
    for (const control of node.querySelectorAll("[name]")) {
      control.value = query[control.name] ?? "";
      if (control.value && filters.contains(control)) filters.open = true;
    }
    return values();
  }

  return { node, show };
}
