// A document as items that can be chosen. Each has an id, a tab, and the places where it is printed.
//
// To the document's own ids this adds s0 for a section, n0 for a footnote, b0 for a reference,
// r0 for a relation, x0 for a result, and p0.m0 for a paragraph's citation or pointer.

import { href } from "../lib/router.js";

const FRONT = ["title", "author", "affiliation", "metadata", "abstract", "keywords"];

export function indexPaper(document) {
  const items = new Map();
  const add = (id, tab, printed, more) => {
    const places = printed.filter(({ page, bbox }) => page && bbox);
    items.set(id, { id, tab, places, ...more });
  };
  const within = (id, passage, span, more) => {
    const { tab, places } = items.get(passage);
    const region = places.findLast(({ start }) => start <= span.start);
    add(id, tab, region ? [region] : places, { inline: true, passage, spans: [span], ...more });
  };

  addStructure(document, add);
  const callers = addMarks(document, within);
  for (const entity of document.entities) within(entity.id, entity.passage, entity, { entity });
  document.relations.forEach(({ head, tail }, n) => {
    const [from, to] = [items.get(head).entity, items.get(tail).entity];
    const spans = [from, to].filter(({ passage }) => passage === from.passage);
    within(`r${n}`, from.passage, from, { tab: "findings", spans });
  });
  document.results.forEach((result, n) => {
    const spans = result.start === null ? [] : [result];
    within(`x${n}`, result.passage, result, { tab: "findings", spans });
  });

  const entitiesIn = Map.groupBy(document.entities, (entity) => entity.passage);
  const checksum = document.source.sha256;
  return {
    document,
    items,
    path: `v1/papers/${checksum}`,
    address: (query) => href(["read", checksum], query),
    entitiesIn: (passage) => entitiesIn.get(passage) ?? [],
    callersOf: (id) => callers.get(id) ?? [],
    things: Map.groupBy(document.entities, thingOf),
  };
}

/** What the mentions of one thing share. */
export function thingOf({ type, link, long_form, text }) {
  return `${type} ${link?.id ?? (long_form ?? text).toLowerCase()}`;
}

/** A paragraph's citations and pointers, each with its id and those of its targets. */
export function marksOf({ id, citations, pointers }) {
  const cited = citations.map((mark) => ({
    ...mark,
    targets: mark.references.map((n) => `b${n}`),
  }));
  return [...cited, ...pointers]
    .filter((mark) => mark.targets.length)
    .map((mark, n) => ({ ...mark, id: `${id}.m${n}` }));
}

function addStructure(document, add) {
  const blocks = Map.groupBy(document.blocks, (block) => block.label);
  for (const label of FRONT) {
    add(label, "overview", blocks.get(label) ?? [], {
      name: label,
      text: document.metadata[label],
    });
  }
  document.sections.forEach((section, n) => {
    const tab = section.role === "references" && !section.paragraphs.length ? "references" : "text";
    add(`s${n}`, tab, [section], { name: "heading", text: section.title });
    for (const { id, regions, text } of section.paragraphs)
      add(id, "text", regions, { name: "paragraph", text, section });
  });
  for (const equation of document.equations)
    add(equation.id, "text", [equation], { name: "equation", text: equation.text });
  document.footnotes.forEach((note, n) =>
    add(`n${n}`, "text", [note], { name: "footnote", text: note.text }),
  );
  document.references.forEach((work, n) =>
    add(`b${n}`, "references", [work], { name: "reference", text: work.raw }),
  );
  const captions = Map.groupBy(blocks.get("caption") ?? [], (block) => block.page);
  for (const [tab, name] of [
    ["figures", "figure"],
    ["tables", "table"],
  ]) {
    for (const float of document[tab]) {
      const printed = [float, ...captionOf(float, captions.get(float.page) ?? [])];
      add(float.id, tab, printed, { name: float.label ?? name, text: float.caption });
    }
  }
  for (const table of document.tables) {
    for (const cell of table.cells)
      add(cell.id, "tables", [cell], { name: "cell", text: cell.text, cell, table });
  }
}

// The document gives a float's own box. Its caption is the block that starts with the same words.
function captionOf({ caption }, blocks) {
  return caption
    ? blocks.filter(({ text }) => text.includes(caption.slice(0, 40))).slice(0, 1)
    : [];
}

/** Gives the marks that lead to each reference, figure and table. */
function addMarks(document, within) {
  const callers = new Map();
  for (const section of document.sections) {
    for (const paragraph of section.paragraphs) {
      for (const mark of marksOf(paragraph)) {
        within(mark.id, paragraph.id, mark, { section });
        for (const target of mark.targets) {
          if (!callers.has(target)) callers.set(target, []);
          callers.get(target).push(mark.id);
        }
      }
    }
  }
  return callers;
}
