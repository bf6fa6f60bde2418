// The list of projects.

import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialog.js";
import { counted, el, field, fill } from "../lib/dom.js";
import { form } from "../lib/forms.js";
import { go, href } from "../lib/router.js";
import { sentence } from "../lib/toast.js";

export async function projectList(root) {
  const projects = await api.get("/v1/projects");
  const name = el("input", { required: true, maxlength: 60, placeholder: "Plant traits" });

  async function create() {
    const { key } = await api.post("/v1/projects", { name: name.value });
    go(href(["annotate", key]));
  }

  async function remove(project) {
    const message = `Its ${counted(project.marks, "mark")} and its models go with it. This cannot be undone.`;
    if (!(await confirmed(`Delete ${project.name}?`, message, "Delete for good"))) return;
    await api.delete(`/v1/projects/${encodeURIComponent(project.key)}`);
    await projectList(root);
  }

  const item = (project) =>
    el(
      "li",
      { class: "row" },
      el(
        "div",
        { class: "grow" },
        el("h3", {}, el("a", { href: href(["annotate", project.key]), dir: "auto" }, project.name)),
        el("small", {}, project.problem ? sentence(project.problem) : summary(project)),
      ),
      !project.problem &&
        el("button", { class: "quiet", "aria-label": `Delete ${project.name}`, onclick: () => remove(project) }, "Delete"),
    );

  fill(
    root,
    el(
      "div",
      { class: "page stack" },
      el("h1", {}, "Teach Codex your own concepts"),
      el("p", { class: "muted" }, "Bring in papers, say what you look for, and mark some examples. Codex learns to find the rest, and gives you the model as one file."),
      form({ class: "card fields" }, create, field("Name of a new project", name), el("button", { class: "primary" }, "Create")),
      projects.length > 0 && el("ul", { class: "card plain ruled", "aria-label": "Projects" }, projects.map(item)),
    ),
  );
}

function summary({ papers, marks }) {
  return `${counted(papers, "paper")} · ${counted(marks, "mark")}`;
}
