// Step 4: training in the background, and how good each model is.

import { api } from "../../lib/api.js";
import { el, empty, fill } from "../../lib/dom.js";
import { checkbox, form } from "../../lib/forms.js";
import { sentence } from "../../lib/toast.js";
import { figure, scoresOf } from "./scores.js";

const LOOK_EVERY_MS = 500;

export function runName({ id, started }) {
  return `Model ${id}, ${new Date(started).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "numeric" })}`;
}

export function trainStep(root, project, { path: [wanted] }) {
  const boxes = Object.entries(project.features).map(([value, text]) => checkbox(el("span", {}, el("b", {}, value), el("small", {}, text)), { value, checked: true }));
  const start = el("button", { class: "primary" }, "Train");
  const [bar, stage] = [el("progress", { "aria-label": "Training", class: "grow" }), el("span", { role: "status" })];
  const stop = el("button", { type: "button", onclick: () => api.delete(project.path("/runs/running")).then(refresh) }, "Stop");
  const running = el("div", { class: "row", hidden: true }, stage, bar, stop);
  const [outcome, models, scores] = [el("div"), el("div"), el("div", { class: "stack" })];
  let [chosen, shown, timer] = [Number(wanted), undefined, undefined];

  async function train() {
    const features = boxes.filter(([box]) => box.checked).map(([box]) => box.value);
    await api.post(project.path("/runs"), { features });
    chosen = undefined;
    await refresh();
  }

  function item(run, current) {
    const without = Object.keys(project.features).filter((name) => !run.features.includes(name));
    return el(
      "li",
      {},
      el("a", { href: project.href(["train", run.id]), "aria-current": run === current ? "true" : null }, runName(run)),
      el("small", {}, `F1 ${figure(run.f1)} · ${without.length ? `without ${without.join(", ")}` : "all features"}`),
    );
  }

  /** Also after a look that failed, as while the service restarts. */
  function lookAgain() {
    if (!project.signal.aborted) timer = setTimeout(() => refresh().catch(lookAgain), LOOK_EVERY_MS);
  }

  async function refresh() {
    const runs = await project.get("/runs");
    const [last] = runs;
    const done = runs.filter(({ status }) => status === "done");
    const current = done.find(({ id }) => id === chosen) ?? done[0];
    if (shown === undefined && last) for (const [box] of boxes) box.checked = (current ?? last).features.includes(box.value);
    const focused = [start, stop].includes(document.activeElement);
    start.hidden = last?.status === "running";
    running.hidden = !start.hidden;
    if (focused) (start.hidden ? stop : start).focus({ preventScroll: true });
    clearTimeout(timer);
    if (start.hidden) {
      [bar.value, stage.textContent] = [last.progress, last.message];
      lookAgain();
    }
    fill(outcome, last?.status === "failed" && el("p", { class: "notice bad", role: "alert" }, sentence(last.message)), last?.status === "stopped" && el("p", { class: "notice" }, "The last training was stopped."));
    const state = `${current?.id} ${done.length} ${project.history.revision}`;
    if (state === shown) return;
    shown = state;
    fill(models, done.length > 0 && el("ul", { class: "card plain ruled models", "aria-label": "Models" }, done.map((run) => item(run, current))));
    fill(scores, current ? scoresOf(project, current, await project.get(`/runs/${current.id}`)) : empty("No model yet", "Twenty marks of each concept are enough to start. The first model then suggests more."));
  }

  const features = el("fieldset", { class: "stack features" }, el("legend", {}, "What the model may look at"), boxes.map(([, label]) => label));
  fill(root, el("div", { class: "page bench" }, el("div", { class: "stack" }, form({ class: "card stack" }, train, features, start, running), outcome, models), scores));
  return refresh;
}
