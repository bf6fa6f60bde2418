// Lines of text that can be annotated, with one selection among them.

import { el, fill } from "../../lib/dom.js";
import { selectedSpan } from "../../lib/spans.js";
import { toast } from "../../lib/toast.js";
import { commandsFor } from "./commands.js";
import { editsOf } from "./edits.js";
import { caretIn, overlap } from "./geometry.js";
import { movement } from "./keys.js";
import { Line } from "./line.js";
import { commandMenu } from "./menu.js";

const COMMAND_KEYS = /^([0-9ynrfd]|Delete|Enter|Escape)$/;

export class Board {
  lines = [];
  line = null; // these two are the selection
  span = null;
  head = null; // the mark that a relation is being drawn from
  #byKey = new Map();
  #list = el("div");
  #prompt = el("p", { class: "notice prompt", role: "status", hidden: true });
  #menu = commandMenu((command) => this.project.inTurn(() => this.#run(command)));
  node = el("div", { class: "board" }, this.#list, this.#menu.node, this.#prompt);

  constructor(project) {
    Object.assign(this, { project, edits: editsOf(project) });
    const until = { signal: project.signal };
    let pressed = null;
    addEventListener("mousedown", (event) => {
      pressed = event.button === 0 && this.#lineAt(event.target);
      if (!this.#menu.node.contains(event.target)) this.#menu.close();
    }, until);
    addEventListener("mouseup", (event) => {
      if (pressed) this.#pointAt(pressed, event.target);
      pressed = null;
    }, until);
    this.node.addEventListener("keydown", (event) => this.#onKey(event));
    this.node.addEventListener("focusin", ({ target }) => {
      const line = this.#lineAt(target);
      if (line && !pressed && line !== this.line) this.select(line);
    });
  }

  /** `rows` are as `Line.show` takes them, each with a `key`. The selection stays in its place. */
  show(rows) {
    const [position, focused] = [this.lines.indexOf(this.line), this.node.contains(document.activeElement)];
    this.#byKey = new Map(rows.map(({ key }) => [key, this.#byKey.get(key) ?? new Line(this.project, this.edits)]));
    const lines = [...this.#byKey.values()];
    lines.forEach((line, at) => line.show(rows[at]));
    if (lines.length !== this.lines.length || lines.some((line, at) => line !== this.lines[at])) {
      fill(this.#list, lines.map((line) => line.node));
    }
    this.lines = lines;
    if (!lines.includes(this.line)) this.#remember(position < 0 ? null : (lines[position] ?? lines.at(-1) ?? null));
    if (this.head && !this.line?.marks.some(({ id }) => id === this.head.id)) this.relateFrom(null);
    for (const line of lines) line.text.tabIndex = line === (this.line ?? lines[0]) ? 0 : -1;
    // Only where redrawing took the focus or the selection away: the user may be in mid-drag.
    const active = document.activeElement;
    if (focused && this.line && (!this.node.contains(active) || (active === this.line.text && getSelection().isCollapsed))) {
      this.#display();
    }
  }

  /** `backwards` says that Shift and an arrow move the selection's start. */
  select(line, span, backwards) {
    this.#place(line, span, backwards);
    const box = line.range(this.span).getBoundingClientRect();
    const margin = innerHeight / 5;
    const hidden = Math.min(0, box.top - margin) || Math.max(0, box.bottom + margin - innerHeight);
    this.node.closest(".step").scrollBy(0, hidden);
  }

  /** Marks the selection. That changes the one mark that it touches, or places a lost one. */
  mark(concept, unplaced) {
    if (!this.line) return toast("Select some words first.");
    const place = { passage: this.line.passage.id, ...this.span };
    return this.edits.mark(place, concept, unplaced ?? this.line.markAt(this.span));
  }

  relateFrom(mark) {
    this.head = mark;
    this.#prompt.hidden = !mark;
    fill(this.#prompt, mark && `Relating “${mark.text}”: click the other mark in this passage, or move to it and press R. Esc cancels.`);
  }

  #place(line, span, backwards = false) {
    if (line !== this.line) this.relateFrom(null);
    this.#remember(line, span);
    this.backwards = backwards;
    this.#menu.close();
    for (const each of this.lines) each.text.tabIndex = each === line ? 0 : -1;
    this.#display();
  }

  #remember(line, span = line?.focus ?? line?.units()[0]) {
    Object.assign(this, { line, span: span && { start: span.start, end: span.end } });
  }

  #display() {
    this.line.text.focus({ preventScroll: true });
    getSelection().removeAllRanges();
    getSelection().addRange(this.line.range(this.span));
  }

  #lineAt(target) {
    return this.lines.find((line) => line.text.contains(target));
  }

  #pointAt(line, target) {
    const dragged = selectedSpan(line.text);
    const label = target.closest("mark, .rejected");
    const point = label ? Number(label.dataset.start) : line.opening + caretIn(line.text);
    const words = dragged && line.words.filter((word) => overlap(word, { start: line.opening + dragged.start, end: line.opening + dragged.end }));
    const units = label ? [...line.units().filter((unit) => unit.concept), ...line.spans] : line.units();
    const clicked = units.find((unit) => (label ? unit.start === point : unit.end >= point));
    const span = words?.length ? { start: words[0].start, end: words.at(-1).end } : clicked;
    if (!span) return;
    this.#place(line, span);
    if (dragged || label) this.project.inTurn(() => this.#offer(false));
  }

  /** Opens the menu, unless there is just one relation to make. */
  #offer(withFocus) {
    const commands = commandsFor(this);
    if (this.head && commands.length === 1) return this.#run(commands[0]);
    if (!commands.length) return toast("No relation fits. Choose another mark, or press Esc.");
    return this.#menu.open(commands, this.line.range(this.span), withFocus);
  }

  #run(command) {
    this.#place(this.line, this.span);
    return command?.run();
  }

  #onKey(event) {
    const inText = this.#lineAt(event.target) || this.#menu.node.contains(event.target);
    if (!inText || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === "Backspace" ? "Delete" : event.key.replace(/^.$/, (letter) => letter.toLowerCase());
    const task = movement(this, event) ?? (COMMAND_KEYS.test(key) && (() => this.#command(key)));
    if (!task) return;
    event.preventDefault();
    // A key that is held down must not answer suggestions unseen.
    if (!(event.repeat && COMMAND_KEYS.test(key))) this.project.inTurn(() => this.line && task());
  }

  #command(key) {
    if (key === "Escape") return this.#run({ run: () => this.relateFrom(null) });
    if (key === "Enter" || (key === "r" && this.head)) return this.#offer(true);
    if (key === "d") return this.edits.finish([this.line.passage], !this.line.passage.done);
    return this.#run(commandsFor(this).find((command) => command.key === key));
  }
}
