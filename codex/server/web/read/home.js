// Where Read starts: a place to drop files, and the library's newest papers.

import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialog.js";
import { el, fill } from "../lib/dom.js";
import { fileButton, PAPERS } from "../lib/forms.js";
import { paperHeading } from "../lib/papers.js";
import { href } from "../lib/router.js";

export function home(queue, newest) {
  return el(
    "div",
    { class: "page stack", style: { "--gap": "1.5rem" } },
    el(
      "div",
      { class: "dropzone stack" },
      el("img", { src: new URL("sheet.svg", import.meta.url), alt: "", width: 72, height: 72 }),
      el("h1", {}, "Drop a paper here"),
      el(
        "p",
        { class: "muted" },
        "See its outline, tables, references and entities beside its pages.",
      ),
      fileButton("Choose PDFs", { accept: PAPERS, multiple: true, class: "primary" }, queue.add),
      el("small", {}, "A copy is kept in the library, where Search and Annotate find it."),
    ),
    queue.list,
    newest,
  );
}

export async function listNewest(section) {
  const papers = await api.get("v1/papers");

  async function remove(paper) {
    const warning = `${paper.name} and what was read from it leave the library. Your own file stays.`;
    if (!(await confirmed("Remove this paper?", warning, "Remove"))) return;
    await api.delete(`v1/papers/${paper.sha256}`);
    await listNewest(section);
  }

  const line = (paper) =>
    el(
      "li",
      { class: "row" },
      paperHeading(paper, href(["read", paper.sha256])),
      paper.uploaded &&
        el(
          "button",
          {
            class: "quiet small muted",
            "aria-label": `Remove ${paper.name}`,
            onclick: () => remove(paper),
          },
          "Remove",
        ),
    );
  fill(
    section,
    papers.length > 0 && [
      el(
        "div",
        { class: "row" },
        el("h2", { class: "eyebrow grow" }, "Newest in the library"),
        el("a", { href: href(["search"]) }, "Search all"),
      ),
      el("ul", { class: "papers card plain" }, papers.map(line)),
    ],
  );
}
