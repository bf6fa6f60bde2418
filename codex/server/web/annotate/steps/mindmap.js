// What a mind map proposes, for the user to choose from.

import { api } from "../../lib/api.js";
import { openDialog } from "../../lib/dialog.js";
import { counted, el, fill } from "../../lib/dom.js";
import { checkbox, formWith } from "../../lib/forms.js";
import { sentence } from "../../lib/toast.js";

export async function importMap(project, file) {
  const outline = await api.post("/v1/projects/mind-map", formWith(file));
  const problem = el("p", { class: "notice bad", role: "alert", hidden: true });
  const item = (label, depth = 0) => el("li", { style: { "--depth": depth } }, checkbox(label, { checked: true })[1]);
  const concepts = outline.concepts.map(({ name }, position) => item(name, outline.depths[position]));
  const relations = outline.relations.map(({ name, head, tail }) =>
    item(el("span", {}, name, " ", el("small", {}, `from ${head ?? "anything"} to ${tail ?? "anything"}`))),
  );
  const ticked = (items, terms) => terms.filter((_, position) => items[position].querySelector(":checked"));
  const group = (name, items) => items.length > 0 && [el("h3", {}, name), el("ul", { class: "plain" }, items)];

  function adopt() {
    const chosen = { concepts: ticked(concepts, outline.concepts), relations: ticked(relations, outline.relations) };
    project.change("post", "/terms", chosen).then(
      () => dialog.close(),
      (error) => (fill(problem, sentence(error.message)).hidden = false),
    );
  }

  function untick() {
    for (const box of dialog.querySelectorAll("input")) box.checked = false;
  }

  const { skipped } = outline;
  const dialog = openDialog(
    `Import ${file.name}`,
    el("p", { class: "muted" }, "Untick nodes that are only headings or examples. What the project has already stays as it is."),
    el("div", { class: "ticks" }, group("Concepts", concepts), group("Relations", relations)),
    skipped.length > 0 && el("p", { class: "notice" }, `${counted(skipped.length, "text")} left out, as too long for a name or without a letter. The first is “${[...skipped[0]].slice(0, 80).join("")}”.`),
    problem,
    el("footer", {}, el("button", { onclick: untick }, "Untick all"), el("button", { class: "primary", autofocus: true, onclick: adopt }, "Import")),
  );
}
