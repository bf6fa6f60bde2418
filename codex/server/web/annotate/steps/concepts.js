// Step 2: the concepts, and the relations between them.

import { openDialog } from "../../lib/dialog.js";
import { counted, el, field, fill } from "../../lib/dom.js";
import { fileButton, form, select } from "../../lib/forms.js";
import { sentence } from "../../lib/toast.js";
import { chip, intro, keepingFocus, numberCell, table } from "../widgets.js";
import { importMap } from "./mindmap.js";

const KINDS = {
  concepts: { one: "concept", use: "mark", example: "Drug", columns: ["Concept", "Note", "Marks"] },
  relations: { one: "relation", use: "example", example: "treats", columns: ["Relation", "Note", "Examples"] },
};

export function conceptsStep(root, project) {
  const sections = Object.keys(KINDS).map((kind) => section(project, kind));
  fill(
    root,
    el(
      "div",
      { class: "page stack" },
      intro("Say what you look for", "A concept is a kind of thing that papers name. A relation leads from one such thing to another. In a mind map, each node is a concept and each arrow a relation."),
      el(
        "div",
        { class: "row" },
        fileButton("Import a mind map", { accept: ".mm,.mind,.zip,.json", name: "map" }, ([file]) => importMap(project, file)),
        el("span", { class: "muted grow" }, "FreeMind or Freeplane (.mm), MindMeister (.mind), or a zip with map.json"),
        el("a", { class: "button", href: project.href(["mark"]) }, "Next: annotate"),
      ),
      sections.map(({ node }) => node),
    ),
  );
  return () => sections.forEach(({ refresh }) => refresh());
}

function section(project, kind) {
  const { one, columns } = KINDS[kind];
  const list = el("div");
  const fields = termFields(project, kind, {});

  async function add() {
    await project.change("post", `/terms/${kind}`, fields.value());
    adding.reset();
    adding.querySelector("input").focus();
  }

  const end = (id) => (id ? chip(project.concept(id)) : el("span", { class: "muted" }, "anything"));
  const button = (verb, term, open) =>
    el("button", { class: "quiet small", "aria-label": `${verb} ${term.name}`, "data-place": verb + term.id, onclick: () => open(project, kind, term) }, verb);
  const row = (term) =>
    el(
      "tr",
      {},
      el("td", {}, kind === "concepts" ? chip(term) : [end(term.head), " ", el("b", {}, term.name), " → ", end(term.tail)]),
      el("td", { class: "muted", dir: "auto" }, term.note),
      numberCell(term.uses),
      el("td", { class: "actions" }, button("Edit", term, edit), button("Delete", term, remove)),
    );

  const adding = form({ class: "fields", "aria-label": `New ${one}` }, add, fields.nodes, el("button", {}, `Add ${one}`));
  return {
    node: el("section", { class: "card stack" }, el("h3", {}, `${columns[0]}s`), list, adding),
    refresh() {
      const terms = project[kind];
      keepingFocus(list, () => fill(list, terms.length > 0 && table(`${columns[0]}s`, [...columns, ""], [columns[2]], terms.map(row))));
      fields.offerConcepts();
    },
  };
}

function termFields(project, kind, term) {
  const name = el("input", { required: true, maxlength: 60, value: term.name, placeholder: KINDS[kind].example, autofocus: Boolean(term.name) });
  const note = el("input", { maxlength: 1000, value: term.note, placeholder: "What counts" });
  const ends = kind === "relations" ? { head: el("select"), tail: el("select") } : {};

  function offerConcepts() {
    const options = [["", "anything"], ...project.concepts.map(({ id, name: text }) => [id, text])];
    for (const [end, control] of Object.entries(ends)) {
      const before = Number(control.value) || term[end];
      fill(control, options.map(([value, text]) => el("option", { value }, text)));
      control.value = project.concept(before)?.id ?? "";
    }
  }

  offerConcepts();
  const chosen = (control) => Number(control?.value) || null;
  return {
    nodes: [field("Name", name), ends.head && [field("From", ends.head), field("To", ends.tail)], field("Note", note)],
    value: () => ({ name: name.value, note: note.value, head: chosen(ends.head), tail: chosen(ends.tail) }),
    offerConcepts,
  };
}

/** A refusal is shown in the dialog, which stays open. */
function ask(title, content, verb, run) {
  const problem = el("p", { class: "notice bad", role: "alert", hidden: true });
  const submit = () =>
    run().then(
      () => dialog.close(),
      (error) => (fill(problem, sentence(error.message)).hidden = false),
    );
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const footer = el("footer", {}, cancel, el("button", { class: verb === "Save" ? "primary" : "danger" }, verb));
  const dialog = openDialog(title, form({ class: "stack" }, submit, content, problem, footer));
}

function edit(project, kind, term) {
  const fields = termFields(project, kind, term);
  const promise = el("small", {}, "Annotations stay as they are. A model takes a new name when it is trained again.");
  ask(`Edit ${term.name}`, [fields.nodes, promise], "Save", () =>
    project.change("put", `/terms/${kind}/${term.id}`, { new: fields.value(), old: term }),
  );
}

function remove(project, kind, term) {
  const uses = counted(term.uses, KINDS[kind].use);
  const others = project[kind].filter(({ id }) => id !== term.id);
  const fates = [...others.map(({ id, name }) => [id, `Move to ${name}`]), ["", kind === "concepts" ? "Delete, with their relations" : "Delete"]];
  const fate = select({}, fates, "");
  const opened = kind === "concepts" ? project.relations.filter(({ head, tail }) => [head, tail].includes(term.id)) : [];
  const content = [
    term.uses ? field(`It has ${uses}. What should become of them?`, fate) : el("p", {}, "Nothing is annotated with it."),
    opened.length > 0 && el("p", {}, `It is one end of ${opened.map(({ name }) => `“${name}”`).join(" and ")}. That end will take the concept that its marks move to, or else anything.`),
    el("small", {}, "You can undo this."),
  ];
  ask(`Delete ${term.name}?`, content, "Delete", () =>
    project.change("delete", `/terms/${kind}/${term.id}`, { uses: term.uses, into: fate.value }),
  );
}
