// Tables as grids of cells that the arrow keys move through.

import { el, empty } from "../../lib/dom.js";
import { joined } from "../../lib/papers.js";
import { callers, caption, item, passage } from "../parts.js";

const SHORT = 20; // characters of a cell that stays on one line
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function tables(paper, choose) {
  const found = paper.document.tables;
  if (!found.length)
    return empty("No tables were found", "Codex cannot read a table that is only a picture.");
  return found.map((table) =>
    item(
      paper,
      table.id,
      caption(paper, table),
      el("div", { class: "scrolls" }, grid(paper, table, choose)),
      table.notes.map((note) => el("p", { class: "note" }, note)),
      meanings(table),
      callers(paper, table.id, "Mentioned on"),
    ),
  );
}

/** The cell that covers each row and column. */
function slotsOf(cells) {
  const slots = [];
  for (const cell of cells) {
    for (let row = cell.row; row < cell.row + cell.row_span; row++) {
      for (let col = cell.col; col < cell.col + cell.col_span; col++)
        (slots[row] ??= [])[col] = cell;
    }
  }
  return Array.from(slots, (row) => row ?? []);
}

function grid(paper, table, choose) {
  const slots = slotsOf(table.cells);
  const width = slots.reduce((most, row) => Math.max(most, row.length), 0);
  const line = (cells, row) =>
    Array.from({ length: width }, (_, col) => {
      const cell = cells[col];
      return cell
        ? cell.row === row && cell.col === col && cellView(paper, cell, cell === table.cells[0])
        : el("td");
    });

  function onkeydown(event) {
    const from = paper.items.get(event.target.closest("td, th")?.dataset.item)?.cell;
    if (!from || event.altKey || !(event.key === "Enter" || STEPS[event.key])) return;
    event.preventDefault(); // or Enter would also press the button that it moves the focus to
    if (event.key === "Enter") return choose(from.id, { inspect: true });
    const [down, right] = STEPS[event.key];
    for (
      let { row, col } = from;
      slots[row] && col >= 0 && col < width;
      row += down, col += right
    ) {
      if (slots[row][col] && slots[row][col] !== from) return choose(slots[row][col].id);
    }
  }

  const label = table.label ?? "Table";
  return el(
    "table",
    { role: "grid", "aria-label": label, onkeydown },
    el(
      "tbody",
      {},
      slots.map((cells, row) => el("tr", {}, line(cells, row))),
    ),
  );
}

function cellView(paper, cell, first) {
  return el(
    cell.header ? "th" : "td",
    {
      "data-item": cell.id,
      class: joined(" ", cell.link && "linked", cell.text.length <= SHORT && "short"),
      title: cell.link?.label,
      rowspan: cell.row_span,
      colspan: cell.col_span,
      tabindex: first ? 0 : -1,
      style: { "--indent": cell.indent },
    },
    passage(paper, cell.id, cell.text),
  );
}

function meanings({ columns, rows }) {
  const said = [...columns, ...rows].filter(({ type, property }) => type || property);
  const badge = ({ col, row, type, property }) =>
    el(
      "span",
      { class: "badge" },
      row === undefined ? `Column ${col + 1}: ` : `Row ${row + 1}: `,
      joined(", ", type?.label, property?.label),
    );
  return said.length > 0 && el("p", { class: "meanings row" }, said.map(badge));
}
