// A paper's contents beside its pages. The address says what is chosen, and both sides show that.

import { api } from "../lib/api.js";
import { busy, el, empty, fill } from "../lib/dom.js";
import { passwordForm } from "../lib/forms.js";
import { sentence } from "../lib/toast.js";
import { contents } from "./contents.js";
import { offerDownloads } from "./downloads.js";
import { inspector } from "./inspector.js";
import { pages } from "./pages.js";
import { indexPaper } from "./paper.js";
import { placesOfWords } from "./words.js";

export function reader(root, extracted) {
  const sizes = Promise.withResolvers(); // of the pages, once the PDF could be opened
  let paper = { ...indexPaper(extracted), sizes: sizes.promise };
  let query = {};
  let sheets = null;
  let finding = null;
  const left = contents(paper, choose);
  const details = el("aside", {
    class: "inspector",
    "aria-label": "Details",
    tabindex: -1,
    hidden: true,
  });
  const right = extracted.source.pages && el("div", { class: "pages" }, busy("Opening the pages"));

  const chosen = () =>
    (query.at ?? "")
      .split(",")
      .map((id) => paper.items.get(id))
      .filter(Boolean);

  /** Chooses an item and leaves no step for the back button. `inspect` moves on to its details. */
  function choose(id, { inspect = false, tab } = {}) {
    const next = { tab, at: id };
    history.replaceState(null, "", paper.address(next));
    show(next);
    if (inspect) details.querySelector(".actions button")?.focus();
  }

  /** Gives the focus back to what the details were of. */
  function close() {
    left.show(query.tab, chosen(), { takeFocus: true });
    choose(null, { tab: left.tab() });
  }

  function show(next) {
    query = next;
    const items = chosen();
    const focused = details.contains(document.activeElement) && document.activeElement.ariaLabel;
    const view =
      items.length === 1 && inspector(paper, items[0], { tab: query.tab, choose, close, relinked });
    fill(details, view).hidden = !view;
    left.show(query.tab, items, { takeFocus: !focused });
    if (focused)
      (details.querySelector(`[aria-label="${CSS.escape(focused)}"]`) ?? details).focus();
    showOnPages();
  }

  /** Frames an item's block at once, and then just its words if they can be found. */
  async function showOnPages() {
    if (!sheets) return;
    finding?.abort();
    const { signal } = (finding = new AbortController());
    const items = chosen();
    sheets.frame(items.flatMap((item) => item.places));
    if (!items.length) return sheets.turnTo(Number(query.page));
    const words = await placesOfWords(paper, items[0], signal).catch(() => []);
    if (words.length && !signal.aborted) sheets.frame(words);
  }

  /** Takes the links that a correction has changed, by the id of their entity or cell. */
  function relinked(links) {
    for (const [id, link] of Object.entries(links)) {
      const { entity, cell } = paper.items.get(id) ?? {};
      if (entity ?? cell) (entity ?? cell).link = link;
    }
    paper = { ...paper, ...indexPaper(extracted) };
    left.renew(paper);
    show(query);
    details.focus();
  }

  async function openPages(password) {
    try {
      const found = await (password
        ? api.post(`${paper.path}/password`, { password })
        : api.get(`${paper.path}/pages`));
      sheets = pages(paper, found);
      fill(right, sheets.nodes);
      sizes.resolve(found);
      showOnPages();
    } catch (error) {
      const locked = error.body?.code === "password";
      fill(
        right,
        locked
          ? el("div", { class: "card" }, passwordForm(openPages, Boolean(password)))
          : empty("The pages cannot be shown", sentence(error.message)),
      );
    }
  }

  // A link to what is chosen already changes no address, but should still bring that into view.
  const onclick = (event) => event.target.closest("a")?.hash === location.hash && show(query);
  const onkeydown = (event) => event.key === "Escape" && !details.hidden && close();
  const bar = el(
    "div",
    { class: "reader-bar" },
    el("a", { class: "button quiet", href: "#/read" }, "← Papers"),
    el("h1", { class: "grow", dir: "auto" }, extracted.metadata.title ?? extracted.source.name),
    el("button", { onclick: () => offerDownloads(paper) }, "Download"),
  );
  fill(
    root,
    el(
      "div",
      { class: "reader", onclick, onkeydown },
      bar,
      el("div", { class: "contents" }, left.nodes, details),
      right,
    ),
  );
  if (right) openPages();
  return { show };
}
