// The things that the paper names, by type and the most mentioned first.

import { el, empty, fill } from "../../lib/dom.js";
import { kindName, kindStyle } from "../../lib/kinds.js";

const SHOWN = 18; // of each type, until more are asked for
const MORE = 200;

export function entities(paper) {
  if (!paper.things.size)
    return empty(
      "No entities were found",
      "Annotate teaches Codex the concepts of your own field.",
    );
  const things = [...paper.things].map(([key, mentions]) => ({
    key,
    mentions,
    name: nameOf(mentions),
  }));
  things.sort((a, b) => b.mentions.length - a.mentions.length);
  const list = el("div", { class: "stack", style: { "--gap": "1.25rem" } });

  function filter(wanted) {
    const fits = ({ name, mentions }) =>
      [name, ...mentions.map(({ text }) => text)].some((text) =>
        text.toLowerCase().includes(wanted),
      );
    const types = [...Map.groupBy(things.filter(fits), ({ mentions }) => mentions[0].type)];
    types.sort(([a], [b]) => (a === "numeric_value") - (b === "numeric_value"));
    fill(
      list,
      types.length
        ? types.map((type) => group(paper, ...type))
        : empty("No entity has that name", "Try fewer letters."),
    );
  }

  filter("");
  const oninput = (event) => filter(event.target.value.trim().toLowerCase());
  return el(
    "div",
    { class: "things stack" },
    el("input", {
      type: "search",
      placeholder: "Filter by name",
      "aria-label": "Filter entities by name",
      oninput,
    }),
    el("small", {}, "Those with a filled dot are linked to a knowledge graph."),
    list,
  );
}

function nameOf([first]) {
  return first.link?.label ?? first.long_form ?? first.text;
}

function group(paper, type, things) {
  const chips = el("div", { class: "row", style: { "--gap": "0.375rem" } });
  const chip = ({ key, name, mentions }) =>
    el(
      "a",
      {
        class: mentions[0].link ? "chip linked" : "chip",
        href: paper.address({ tab: "entities", at: mentions[0].id }),
        "data-thing": key,
      },
      name,
      " ",
      el("small", {}, mentions.length),
    );

  function show(count) {
    const onclick = () => {
      show(count + MORE);
      chips.children[count].focus();
    };
    const left = things.length - count;
    fill(
      chips,
      things.slice(0, count).map(chip),
      left > 0 && el("button", { class: "quiet small", onclick }, `${left} more`),
    );
  }

  show(SHOWN);
  return el(
    "section",
    { class: "stack", style: { "--gap": "0.4rem", ...kindStyle(type) } },
    el("h3", { class: "eyebrow" }, `${kindName(type)} · ${things.length}`),
    chips,
  );
}
