// An open project: its calls to the service, and keeping the page in step with other windows.

import { api, NO_ANSWER } from "../lib/api.js";
import { href } from "../lib/router.js";
import { showError } from "../lib/toast.js";

const LOOK_EVERY_MS = 4000;

export class Project {
  #refreshers = [];
  #queue = Promise.resolve();
  #closing = new AbortController();
  /** Aborted when the user leaves the page. */
  signal = this.#closing.signal;
  offline = false;
  onOffline = () => {};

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

  /** A concept or relation by what models call it, unless it has been renamed or deleted since. */
  term(kind, type) {
    return this[kind].find((each) => each.type === type);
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
    } catch (error) {
      if (error.status === NO_ANSWER) error.message = `this change was not saved, as ${error.message}`;
      throw error;
    } finally {
      await this.#sync();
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
    const look = () => document.hidden || this.inTurn(() => this.#sync());
    const timer = setInterval(look, LOOK_EVERY_MS);
    addEventListener("focus", look, { signal: this.signal });
    this.signal.addEventListener("abort", () => clearInterval(timer));
    return this.inTurn(() => this.#refresh());
  }

  close() {
    this.#closing.abort();
  }

  async #sync() {
    const state = () => `${this.history.revision} ${this.model} ${this.offline}`;
    const before = state();
    try {
      await this.load();
      this.offline = false;
      if (state() !== before) await this.#refresh();
    } catch (error) {
      if (!["ApiError", "AbortError"].includes(error.name)) throw error;
      this.offline = true;
      this.onOffline();
    }
  }

  #refresh() {
    return Promise.all(this.#refreshers.map((refresh) => refresh()));
  }
}
