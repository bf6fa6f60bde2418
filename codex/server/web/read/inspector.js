// The details of a chosen entity or cell: what it is, what it is linked to, and its other mentions.

import { el, percent } from "../lib/dom.js";
import { kindName } from "../lib/kinds.js";
import { joined } from "../lib/papers.js";
import { href } from "../lib/router.js";
import { slice } from "../lib/spans.js";
import { correctLink } from "./correction.js";
import { thingOf } from "./paper.js";
import { entityMark, outward } from "./parts.js";

const CONTEXT = 90; // characters on each side of a mention

/** Null for an item that has no details. */
export function inspector(paper, item, { tab, choose, close, relinked }) {
  const { entity, cell } = item;
  const named = entity ?? cell;
  if (!named?.text) return null;
  const { text, link, quantity, long_form } = named;
  return [
    el(
      "header",
      {},
      el("h2", { dir: "auto" }, text),
      entity
        ? entityMark(entity, kindName(entity.type), { title: null })
        : el("span", { class: "badge" }, `row ${cell.row + 1}, column ${cell.col + 1}`),
      el("span", { class: "grow" }),
      entity && stepper(paper, entity, (id) => choose(id, { tab })),
      el(
        "button",
        { class: "quiet small", "aria-label": "Close the details", onclick: close },
        "×",
      ),
    ),
    long_form && el("p", { class: "muted" }, `Short for ${long_form}`),
    tab === "entities" && entity && context(paper, entity),
    quantity
      ? el("p", { class: "muted" }, quantityText(quantity))
      : el(
          "div",
          { class: "actions row" },
          el(
            "p",
            { class: "grow link" },
            link
              ? linkView(link)
              : el("span", { class: "muted" }, "Not linked to a knowledge graph"),
          ),
          entity &&
            link &&
            el(
              "a",
              { class: "button small", href: href(["search"], { entity: link.id }) },
              "Find in library",
            ),
          el(
            "button",
            { class: "small", onclick: () => correctLink(paper, item, relinked) },
            link ? "Correct link" : "Add link",
          ),
        ),
  ];
}

function linkView({ id, label, score }) {
  return [
    el("span", { class: "muted" }, "Linked to "),
    el("b", {}, label),
    " ",
    el("span", { class: "badge", title: "How sure Codex is" }, percent(score)),
    el("small", {}, outward(id, id)),
  ];
}

function stepper(paper, entity, choose) {
  const mentions = paper.things.get(thingOf(entity));
  const at = mentions.indexOf(entity);
  const button = (label, step, sign) =>
    el(
      "button",
      {
        class: "quiet small",
        "aria-label": label,
        onclick: () => choose(mentions.at((at + step) % mentions.length).id),
      },
      sign,
    );
  return (
    mentions.length > 1 &&
    el(
      "span",
      { class: "stepper" },
      button("Previous mention", -1, "←"),
      el("small", {}, `${at + 1} of ${mentions.length}`),
      button("Next mention", 1, "→"),
    )
  );
}

function context(paper, entity) {
  const { text } = paper.items.get(entity.passage);
  const before = slice(text, 0, entity.start).replace(
    new RegExp(`^.*\\s(.{${CONTEXT},})$`, "su"),
    "… $1",
  );
  const after = slice(text, entity.end).replace(
    new RegExp(`^(.{${CONTEXT},}?)\\s.*$`, "su"),
    "$1 …",
  );
  const link = el("a", { href: paper.address({ at: entity.id }) }, "Show in context");
  return el(
    "p",
    { class: "evidence", dir: "auto" },
    before,
    entityMark(entity, entity.text),
    after,
    " ",
    link,
  );
}

function quantityText(quantity) {
  const known = Object.entries(quantity).filter(([, value]) => value !== null);
  return `Read as ${joined(", ", ...known.map((pair) => pair.join(" ")))}`;
}
