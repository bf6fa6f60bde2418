// #/annotate lists the projects, and #/annotate/KEY/STEP/... is one step of one of them.

import { el, empty, fill } from "../lib/dom.js";
import { href, setTitle } from "../lib/router.js";
import { sentence } from "../lib/toast.js";
import { historyBar } from "./history.js";
import { Project } from "./project.js";
import { projectList } from "./projects.js";
import { conceptsStep } from "./steps/concepts.js";
import { markStep } from "./steps/mark.js";
import { papersStep } from "./steps/papers.js";
import { shareStep } from "./steps/share.js";
import { trainStep } from "./steps/train.js";

// A step fills its root and returns `refresh`, which is called at once and after every change.
const STEPS = new Map([
  ["papers", ["Papers", papersStep]],
  ["concepts", ["Concepts", conceptsStep]],
  ["mark", ["Annotate", markStep]],
  ["train", ["Train", trainStep]],
  ["share", ["Share", shareStep]],
]);

export async function mount(root, { path: [key, wanted, ...path], query }) {
  root.classList.add("annotator");
  if (!key) return projectList(root);
  const project = new Project(key);
  try {
    await project.load();
  } catch (error) {
    const back = el("a", { class: "button", href: href(["annotate"]) }, "All projects");
    fill(root, empty("This project cannot be opened", sentence(error.message), back));
    return undefined;
  }
  const step = STEPS.has(wanted) ? wanted : firstOpenStep(project);
  const [label, start] = STEPS.get(step);
  const body = el("div", { class: "step" });
  setTitle(`${label} · ${project.name}`);
  fill(root, header(project, step), body);
  await project.watch(start(body, project, { path, query }));
  return { leave: () => project.close() };
}

function firstOpenStep(project) {
  if (!project.papers) return "papers";
  return project.concepts.length ? "mark" : "concepts";
}

function header(project, current) {
  const links = [...STEPS].map(([step, [label]], position) =>
    el(
      "a",
      { href: project.href([step]), "aria-current": step === current ? "step" : null },
      el("span", { class: "count", "aria-hidden": true }, position + 1),
      label,
    ),
  );
  return el(
    "header",
    { class: "project-bar" },
    el("h1", {}, el("a", { href: href(["annotate"]) }, "Projects"), " / ", el("bdi", {}, project.name)),
    el("nav", { "aria-label": "Steps" }, links),
    historyBar(project),
  );
}
