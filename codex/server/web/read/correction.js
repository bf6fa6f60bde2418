// The dialog in which a user says what a name means. The linker keeps the answer.

import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { counted, el, field, fill, percent } from "../lib/dom.js";
import { joined } from "../lib/papers.js";
import { sentence, toast } from "../lib/toast.js";

const TYPING_MS = 200;
const HITS = 8;
const LONGEST_NAME = 200;

export async function correctLink(paper, { id: item, entity, cell }, relinked) {
  const { link } = entity ?? cell;
  const path = `${paper.path}/links/${encodeURIComponent(item)}`;
  const name = await api.get(path);
  if (document.querySelector("dialog")) return; // the second half of a double click
  const offered = link ? [link, ...link.runners_up] : [];
  const hits = el("div", { class: "choices", "aria-live": "polite" });
  const fault = el("p", { class: "notice bad", role: "alert", hidden: true });
  let timer, searching;

  function complain(error) {
    if (error.name !== "AbortError") fill(fault, sentence(error.message)).hidden = false;
  }

  async function undo(before) {
    relinked((await api.post(`${path}/undo`, before)).links);
    toast(`“${name}” is linked as it was before.`);
  }

  function changed({ links, before }, message) {
    dialog.close();
    relinked(links);
    toast(message, { action: { label: "Undo", run: () => undo(before) } });
  }

  async function forget() {
    changed(await api.delete(path), `Codex decides for itself again what “${name}” means.`);
  }

  async function decide(concept) {
    const change = await api.put(path, { id: concept?.id ?? null });
    const places = counted(Object.keys(change.links).length, "place");
    const outcome = concept ? `now means ${concept.label}` : "now has no link";
    changed(change, `“${name}” ${outcome}: in ${places} here, and in papers read from now on.`);
  }

  const choice = (concept) =>
    el(
      "button",
      { class: "choice", onclick: () => decide(concept).catch(complain) },
      el(
        "span",
        { class: "grow" },
        el("b", {}, concept.label),
        el("small", {}, joined(" · ", ...(concept.types ?? []), concept.description)),
        el("small", {}, concept.id),
      ),
      concept === link && el("span", { class: "badge good" }, "current"),
      el("span", { class: "badge" }, concept.graph ?? percent(concept.score)),
    );

  async function search() {
    searching?.abort();
    searching = new AbortController();
    const q = input.value.trim();
    const found = q ? await api.get("v1/graphs/search", { q, limit: HITS }, searching.signal) : [];
    const others = found.filter((hit) => !offered.some(({ id }) => id === hit.id));
    fill(
      hits,
      others.length
        ? others.map(choice)
        : el("p", { class: "muted" }, "Nothing else has such a name. Try a synonym."),
    );
  }

  function oninput() {
    clearTimeout(timer);
    timer = setTimeout(() => search().catch(complain), TYPING_MS);
  }

  const input = el("input", {
    role: "searchbox", // in a field of that type, Escape would clear it and not close the dialog
    value: name,
    maxlength: LONGEST_NAME,
    autofocus: true,
    oninput,
  });
  const dialog = openDialog(
    `What does “${name}” mean?`,
    el("small", {}, "Codex keeps your answer for this paper and for those that it reads later."),
    link &&
      el(
        "div",
        { class: "choices", role: "group", "aria-label": "Candidates" },
        offered.map(choice),
      ),
    field("Search the knowledge graphs", input),
    hits,
    fault,
    el(
      "footer",
      {},
      el("button", { class: "quiet", onclick: () => forget().catch(complain) }, "Let Codex decide"),
      el("button", { onclick: () => decide(null).catch(complain) }, "No link"),
    ),
  );
  search().catch(complain);
}
