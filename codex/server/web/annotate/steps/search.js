// Searching all papers, and marking all hits at once.

import { counted, el, empty, fill } from "../../lib/dom.js";
import { checkbox, form, select } from "../../lib/forms.js";
import { go } from "../../lib/router.js";
import { toast } from "../../lib/toast.js";
import { SETS } from "../widgets.js";
import { excerptRows } from "./excerpts.js";

const [PAGE, MOST] = [50, 1000];

export function searchMode(root, project, board, { query: given }) {
  const query = { text: given.text ?? "", match_case: given.match_case === "true", role: given.role ?? null };
  const spared = new Map();
  let [limit, total] = [PAGE, 0];
  const text = el("input", { type: "search", class: "grow", value: query.text, "aria-label": "Words to find", placeholder: "metformin, or *mab", required: true });
  const [matchCase, caseLabel] = checkbox("Match case", { checked: query.match_case, onchange: find });
  const role = select({ "aria-label": "Set", onchange: find }, [["", "Both sets"], ...SETS], query.role);
  const concept = select({ "aria-label": "Concept" }, project.concepts.map(({ id, name }) => [id, name]), Number(given.concept));
  const markAll = el("button", { class: "primary", onclick: () => project.inTurn(markHits) });
  const found = el("h2", { class: "grow", role: "status" });
  const more = el("button", { onclick: () => ((limit += 2 * PAGE), project.inTurn(refresh)) }, "Show more");
  const bar = el("div", { class: "row" }, found, markAll, concept);
  const results = el("div", { class: "stack", hidden: true }, bar, el("div", { class: "card listed" }, board.node), more);
  const advice = el("div");
  fill(root, form({ class: "row", role: "search" }, find, text, caseLabel, role, el("button", {}, "Search")), advice, results);
  text.focus();

  function find() {
    go(project.href(["mark", "search"], { text: text.value, match_case: matchCase.checked || null, role: role.value, concept: concept.value }));
  }

  function count() {
    markAll.textContent = spared.size ? `Mark all but ${spared.size} as` : `Mark all ${total.toLocaleString("en")} as`;
  }

  async function markHits() {
    const { marked, kept } = await project.change("post", "/hits", { query, concept: Number(concept.value), but: [...spared.values()] });
    toast(`${counted(marked, "hit")} marked${kept ? `; ${kept} left as you had decided` : ""}.`);
  }

  function withBox(row) {
    function onchange({ target }) {
      if (target.checked) spared.delete(row.key);
      else spared.set(row.key, { passage: row.passage.id, ...row.focus });
      count();
    }
    const box = () => el("input", { type: "checkbox", checked: !spared.has(row.key), "aria-label": "Mark with the others", onchange });
    return { ...row, above: () => [box(), row.source()] };
  }

  async function refresh() {
    if (!query.text) {
      fill(advice, empty("Find a name in all papers", "Then mark all its hits at once. Whole words are found, and * stands for any letters."));
      return;
    }
    const hits = await project.get("/hits", { ...query, limit: Math.min(limit, MOST) });
    total = hits.total;
    found.textContent = `${hits.more ? "Over " : ""}${counted(total, "hit")}`;
    fill(advice, !total && empty("No hits", "Whole words are found. Try * for the rest of a word."));
    results.hidden = !total;
    more.hidden = Math.min(total, MOST) <= limit;
    count();
    board.show((await excerptRows(project, hits)).map(withBox));
  }

  return refresh;
}
