// Choosing papers from the library.

import { openDialog } from "../../lib/dialog.js";
import { busy, counted, el, fill } from "../../lib/dom.js";
import { checkbox, form, select } from "../../lib/forms.js";
import { sentence } from "../../lib/toast.js";

export async function chooseFromLibrary(project, role, report) {
  const { papers, collections } = await project.get("/library");
  const words = el("input", { type: "search", class: "grow", "aria-label": "Search the library", placeholder: "Words in the papers", autofocus: true });
  const options = [["", "All collections"], ...collections.map((name) => [name, name])];
  const collection = select({ "aria-label": "Collection", hidden: !collections.length, onchange: find }, options);
  const list = el("ul", { class: "plain ticks", onchange: count });
  const [all, allLabel] = checkbox("All listed", { onchange: () => (tick(all.checked), count()) });
  const add = el("button", { class: "primary", onclick: take });
  const ticked = () => [...list.querySelectorAll(":checked")].map((box) => Number(box.value));

  function tick(checked) {
    for (const box of list.querySelectorAll("input")) box.checked = checked;
  }

  function count() {
    add.textContent = `Add ${counted(ticked().length, "paper")}`;
    add.disabled = !ticked().length;
  }

  function show(found) {
    const item = ({ id, title, year, taken }) => {
      const notes = [year && el("small", {}, ` ${year} `), taken && el("span", { class: "badge", title: "Adding it again takes the library's present text" }, "in the project")];
      return el("li", {}, checkbox(el("span", { dir: "auto" }, title, notes), { value: id })[1]);
    };
    fill(list, found.length ? found.map(item) : el("li", { class: "muted" }, papers.length ? "No paper fits." : "The library is empty. Upload papers here, or drop them into Read."));
    all.checked = false;
    count();
  }

  function complain(error) {
    fill(list, el("li", { class: "notice bad", role: "alert" }, sentence(error.message)));
    count();
  }

  function find() {
    project.get("/library", { q: words.value, collection: collection.value }).then((shelf) => show(shelf.papers), complain);
  }

  function take() {
    const ids = ticked();
    fill(list, el("li", {}, busy(`Adding ${counted(ids.length, "paper")}`)));
    add.disabled = true;
    project.change("post", "/library", { ids, role: role || null }).then((intake) => (dialog.close(), report(intake)), complain);
  }

  const search = form({ class: "row" }, find, words, collection, el("button", {}, "Search"));
  const dialog = openDialog("Choose from the library", search, list, el("footer", {}, el("div", { class: "grow row" }, allLabel), add));
  dialog.classList.add("wide");
  show(papers);
}
