// An open project: its calls to the service, and keeping the page in step with other windows.

import { api } from "../lib/api.js";
import { href } from "../lib/router.js";
import { showError } from "../lib/toast.js";

const LOOK_EVERY_MS = 4000;

export class Project {
  #refreshers = [];
  #queue = Promise.resolve();
  #closing = new AbortController();
  /** Aborted when the user leaves the page. */
  signal = this.#closing.signal;

  constructor(key) {
    this.key = key;
  }

  path(rest = "") {
    return `/v1/projects/${encodeURIComponent(this.key)}${rest}`;
  }

  href(parts, query) {
    return href(["annotate", this.key, ...parts], query);
  }

  get(rest, query) {
    return api.get(this.path(rest), query, this.signal);
  }

  concept(id) {
    return this.concepts.find((concept) => concept.id === id);
  }

  relation(id) {
    return this.relations.find((relation) => relation.id === id);
  }

  async load() {
    Object.assign(this, await this.get());
  }

  /** Resolves to the reply. Done or refused, the page then shows what is stored. */
  async change(method, rest, content) {
    try {
      return await api[method](this.path(rest), content);
    } finally {
      if (!this.signal.aborted) await this.#sync();
    }
  }

  /** Runs after what was asked before, so that quick keys each see the result of the last. */
  inTurn(task) {
    this.#queue = this.#queue.then(task).catch((error) => {
      if (error.name !== "AbortError") showError(error);
    });
    return this.#queue;
  }

  onChange(refresh) {
    this.#refreshers.push(refresh);
  }

  watch(refresh) {
    this.onChange(refresh);
    const look = () => document.hidden || this.inTurn(() => this.#sync().catch(() => {}));
    const timer = setInterval(look, LOOK_EVERY_MS);
    addEventListener("focus", look, { signal: this.signal });
    this.signal.addEventListener("abort", () => clearInterval(timer));
    return this.inTurn(() => this.#refresh());
  }

  close() {
    this.#closing.abort();
  }

  async #sync() {
    const [revision, model] = [this.history.revision, this.model];
    await this.load();
    if (this.history.revision !== revision || this.model !== model) await this.#refresh();
  }

  #refresh() {
    return Promise.all(this.#refreshers.map((refresh) => refresh()));
  }
}
