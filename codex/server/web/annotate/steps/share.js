// Step 5: the model as a file, a trial of it, and the annotations for other tools.

import { api, download } from "../../lib/api.js";
import { busy, counted, el, field, fill } from "../../lib/dom.js";
import { fileButton, form, formWith, PAPERS, select } from "../../lib/forms.js";
import { kindStyle } from "../../lib/kinds.js";
import { marked } from "../../lib/spans.js";
import { toast } from "../../lib/toast.js";
import { hue, intro, SETS, statement } from "../widgets.js";
import { figure } from "./scores.js";
import { runName } from "./train.js";

export function shareStep(root, project, { path: [wanted] }) {
  const models = el("div", { class: "stack" });
  let shown;
  fill(root, el("div", { class: "page stack" }, intro("Share the model", "The model is one file, which holds no code. It does hold words of the sentences that it learned from."), models, exportCard(project)));
  return async () => {
    const runs = (await project.get("/runs")).filter(({ status }) => status === "done");
    if (shown === project.model) return; // or a trial would be wiped out
    shown = project.model;
    const train = el("a", { href: project.href(["train"]) }, "Train one");
    fill(models, runs.length ? modelCards(project, runs, Number(wanted)) : el("p", { class: "card" }, "There is no model yet. ", train, "."));
  };
}

function modelCards(project, runs, wanted) {
  const run = select({}, runs.map((each) => [each.id, `${runName(each)} · F1 ${figure(each.f1)}`]), wanted);
  const path = (rest) => project.path(`/runs/${run.value}/${rest}`);
  const file = `${project.key}.npz`;
  const found = el("div", { class: "stack trial" });
  const text = el("input", { class: "grow", "aria-label": "Text to tag", placeholder: "or type a sentence", required: true });

  async function install() {
    const { model } = await api.post(path("install"));
    toast(`Requests to this service can now ask for model=${model}.`);
  }

  async function tag(paper) {
    fill(found, busy(`Reading ${paper.name}`));
    const passages = await api.post(path("trial"), formWith(paper)).finally(() => fill(found));
    const mentions = passages.flatMap(({ entities }) => entities).length;
    fill(found, el("p", { role: "status" }, `${counted(mentions, "mention")} found.`), passages.map((each) => tagged(project, each)));
  }

  const way = (button, ...words) => [button, el("span", {}, words)];
  return [
    el(
      "section",
      { class: "card stack" },
      field("Model", run),
      el(
        "div",
        { class: "ways" },
        way(el("button", { class: "primary", onclick: () => download(path("model"), {}, file) }, "Download the model"), el("code", {}, `codex extract paper.pdf --model ${file}`)),
        way(el("button", { onclick: install }, "Use in this service"), "Requests then name it with ", el("code", {}, `model=${project.key}`)),
      ),
    ),
    el(
      "section",
      { class: "card stack" },
      el("h3", {}, "Try it on a new paper"),
      form({ class: "row" }, () => tag(new File([text.value], "text.txt")), fileButton("Choose a paper", { accept: PAPERS, name: "trial" }, ([paper]) => tag(paper)), text, el("button", {}, "Tag")),
      found,
    ),
  ];
}

function tagged(project, { text, entities, relations }) {
  const wrap = ({ type }, children) => {
    const concept = project.term("concepts", type);
    return el("mark", { class: "marked", style: concept ? hue(concept) : kindStyle(type), "data-label": concept?.name ?? type }, children);
  };
  const words = (id) => entities.find((entity) => entity.id === id).text;
  const item = ({ type, head, tail }) =>
    el("li", { class: "stated" }, statement(words(head), project.term("relations", type)?.name ?? type, words(tail)));
  return el("div", {}, el("p", { class: "prose", dir: "auto" }, marked(text, entities, wrap)), el("ul", { class: "plain statements" }, relations.map(item)));
}

function exportCard(project) {
  const role = select({}, [["", "Both sets"], ...SETS]);
  const scope = select({}, [["annotated", "Annotated sentences"], ["done", "Only passages that are done"], ["whole", "Whole papers"]]);
  const button = (to, label, ending) => {
    const save = () => download(project.path("/export"), { to, role: role.value, scope: scope.value }, `${[project.key, role.value].filter(Boolean).join("-")}.${ending}`);
    return el("button", { onclick: save }, label);
  };
  return el(
    "section",
    { class: "card stack" },
    el("h3", {}, "Export the annotations"),
    el("div", { class: "fields" }, field("Papers", role), field("Text", scope), button("brat", "Export brat", "zip"), button("jsonl", "Export JSONL", "jsonl")),
    el("small", {}, "JSONL also says which text is unfinished. brat cannot, so to train from brat, export only the passages that are done."),
  );
}
