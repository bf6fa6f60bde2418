// The tabs of what was read from a paper. Each is built when it is first shown.

import { el, fill } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { tabs } from "../lib/tabs.js";
import { entities } from "./panels/entities.js";
import { figures } from "./panels/figures.js";
import { findings } from "./panels/findings.js";
import { outline } from "./panels/outline.js";
import { overview } from "./panels/overview.js";
import { references } from "./panels/references.js";
import { tables } from "./panels/tables.js";
import { text } from "./panels/text.js";
import { thingOf } from "./paper.js";
import { reveal } from "./reveal.js";

const PANELS = new Map(
  Object.entries({ overview, outline, text, tables, figures, references, entities, findings }),
);

function tabsOf({ document: found, things }) {
  return [
    { id: "overview", label: "Overview" },
    { id: "outline", label: "Outline" },
    { id: "text", label: "Text" },
    { id: "tables", label: "Tables", count: found.tables.length },
    { id: "figures", label: "Figures", count: found.figures.length },
    { id: "references", label: "References", count: found.references.length },
    { id: "entities", label: "Entities", count: things.size },
    { id: "findings", label: "Findings", count: found.relations.length + found.results.length },
  ];
}

/** A text file has nothing to show in an overview. */
function firstTab({ document: found }) {
  return found.source.pages ? "overview" : "text";
}

export function contents(paper, choose) {
  const { list, panel, select } = tabs("Contents", tabsOf(paper), (tab) =>
    go(paper.address({ tab })),
  );
  const built = new Map();
  const scrolled = new Map();
  let current = null;

  function turnTo(tab) {
    if (!built.has(tab))
      built.set(tab, el("div", { class: `panel ${tab}` }, PANELS.get(tab)(paper, choose)));
    if (panel.firstChild === built.get(tab)) return;
    scrolled.set(current, panel.scrollTop);
    fill(panel, built.get(tab)).scrollTop = scrolled.get(tab) ?? 0;
    select((current = tab));
  }

  function nodeOf({ id, entity }) {
    const [name, value] =
      current === "entities" && entity ? ["thing", thingOf(entity)] : ["item", id];
    return panel.querySelector(`[data-${name}="${CSS.escape(value)}"]`);
  }

  function show(tab, items, { takeFocus }) {
    turnTo(PANELS.has(tab) ? tab : (items[0]?.tab ?? firstTab(paper)));
    for (const node of panel.querySelectorAll("[aria-current]")) node.ariaCurrent = null;
    const nodes = items.map(nodeOf).filter(Boolean);
    for (const node of nodes) node.ariaCurrent = "true";
    if (!nodes.length) return;
    reveal(nodes, panel);
    if (takeFocus && !nodes[0].contains(document.activeElement)) {
      if (!nodes[0].matches("a, [tabindex]")) nodes[0].tabIndex = -1;
      nodes[0].focus({ preventScroll: true });
    }
  }

  panel.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    const id = event.target.closest("a[data-item], :not(a *)[data-item]")?.dataset.item;
    if (!id || (link && !link.href.startsWith(location.origin))) return;
    // The back button then returns to the item that a link was followed from.
    if (link) history.replaceState(null, "", paper.address({ at: id }));
    else if (getSelection().isCollapsed) choose(id);
  });

  panel.addEventListener("keydown", (event) => {
    const step = { j: 1, k: -1 }[event.key];
    if (
      !step ||
      event.target.matches("[type=search]") ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    const all = [...panel.querySelectorAll(".item")];
    const next = all[all.indexOf(event.target.closest(".item")) + step];
    if (next) choose(next.dataset.item);
  });

  /** After links have changed. */
  function renew(changed) {
    paper = changed;
    built.clear();
    fill(list.querySelector("#contents-entities .count"), paper.things.size);
  }

  return { nodes: [list, panel], show, renew, tab: () => current };
}
