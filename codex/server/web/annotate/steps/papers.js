// Step 1: the papers, and the set that each is in.

import { confirmed } from "../../lib/dialog.js";
import { busy, counted, el, fill } from "../../lib/dom.js";
import { fileButton, formWith, PAPERS, passwordForm, select, takeDrops } from "../../lib/forms.js";
import { queryString } from "../../lib/router.js";
import { sentence, toast } from "../../lib/toast.js";
import { intro, keepingFocus, numberCell, SETS, table } from "../widgets.js";
import { chooseFromLibrary } from "./library.js";

export function papersStep(root, project) {
  const role = select({}, [["", "Both sets, three to one"], ...SETS]);
  const [status, failures, list] = [el("div"), el("div", { class: "stack", role: "alert" }), el("div", { class: "stack" })];

  async function upload(files, method = "post", path = `/papers${queryString({ role: role.value })}`) {
    const sum = { added: 0, known: 0, moved: 0, unplaced: 0 };

    async function send(file, password) {
      try {
        return await project.change(method, path, formWith(file, password));
      } catch (error) {
        const unlock = async (typed) => (locked.remove(), report(await send(file, typed)));
        const locked = error.body?.code === "password" && el("div", { class: "card stack" }, el("b", {}, file.name), passwordForm(unlock, Boolean(password)));
        failures.append(locked || el("p", { class: "notice bad" }, `${file.name}: ${sentence(error.message)}`));
        return {};
      }
    }

    fill(failures);
    for (const [position, file] of files.entries()) {
      fill(status, busy(`Reading ${file.name} (${position + 1} of ${files.length})`));
      for (const [name, count] of Object.entries(await send(file))) sum[name] += count;
    }
    fill(status);
    report(sum);
  }

  async function remove(paper) {
    const message = `It has ${counted(paper.marks, "mark")}. You can undo this.`;
    if (paper.marks && !(await confirmed(`Remove ${paper.title}?`, message, "Remove"))) return;
    await project.change("delete", `/papers/${paper.id}`);
  }

  function row(paper) {
    const path = `/papers/${paper.id}`;
    const onchange = ({ target }) => project.change("patch", path, { role: target.value });
    const replace = { accept: PAPERS, class: "quiet small", title: "Carry the annotations over to another file of this paper" };
    return el(
      "tr",
      {},
      el(
        "td",
        { dir: "auto" },
        el("a", { href: project.href(["mark", "read", paper.id]) }, paper.title),
        paper.unplaced > 0 && [" ", el("span", { class: "badge warn" }, `${paper.unplaced} to place`)],
      ),
      el("td", {}, select({ "aria-label": `Set of ${paper.title}`, "data-place": paper.id, onchange }, SETS, paper.role)),
      numberCell(paper.marks),
      numberCell(`${paper.done} of ${paper.passages}`),
      el(
        "td",
        { class: "actions" },
        fileButton("Replace", replace, (files) => upload(files, "put", path)),
        el("button", { class: "quiet small", "aria-label": `Remove ${paper.title}`, onclick: () => remove(paper) }, "Remove"),
      ),
    );
  }

  takeDrops(root, upload);
  fill(
    root,
    el(
      "div",
      { class: "page stack" },
      intro("Bring in papers", "The model learns from the development set. The validation set is kept from it, to show how well it does on papers that it has not seen."),
      el(
        "div",
        { class: "card row" },
        fileButton("Upload papers", { accept: PAPERS, multiple: true, name: "papers", class: "primary" }, upload),
        el("button", { onclick: () => chooseFromLibrary(project, role.value, report) }, "Choose from the library"),
        el("span", { class: "muted grow" }, "or drop PDFs here"),
        el("label", { class: "row" }, "Add to", role),
      ),
      status,
      failures,
      list,
    ),
  );

  return async () => {
    const papers = await project.get("/papers");
    const sizes = SETS.map(([set]) => `${papers.filter((paper) => paper.role === set).length} in ${set}`);
    const next = el("a", { class: "button", href: project.href(["concepts"]) }, "Next: concepts");
    const numbers = ["Marks", "Passages done"];
    keepingFocus(list, () =>
      fill(
        list,
        papers.length > 0 && [
          el("div", { class: "row" }, el("h3", { class: "grow" }, `${counted(papers.length, "paper")}: ${sizes.join(", ")}`), next),
          el("div", { class: "card" }, table("Papers", ["Title", "Set", ...numbers, ""], numbers, papers.map(row))),
        ],
      ),
    );
  };
}

function report({ added, known, moved, unplaced }) {
  const parts = [
    added && `${counted(added, "paper")} added`,
    known && `${counted(known, "paper")} read anew`,
    moved && `${counted(moved, "mark")} found again in changed text`,
    unplaced && `${counted(unplaced, "mark")} kept for you to place`,
  ].filter(Boolean);
  if (parts.length) toast(`${parts.join(", ")}.`);
}
