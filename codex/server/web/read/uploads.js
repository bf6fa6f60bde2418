// Files on their way into the library, each with a line that says how it is going.

import { api } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { formWith, passwordForm } from "../lib/forms.js";
import { go, href } from "../lib/router.js";
import { sentence } from "../lib/toast.js";

/** One file opens when it has been read. Several are read in turn, with `onread` after each. */
export function uploads(onread) {
  const list = el("ul", { class: "uploads plain stack", "aria-live": "polite" });
  let last = Promise.resolve();

  async function send(file, line, alone, password) {
    const say = (state, ...content) => {
      line.dataset.state = state;
      fill(line, el("b", {}, file.name), content);
    };
    say("reading", el("span", { class: "busy" }, "Reading"));
    try {
      const address = href(["read", (await api.post("v1/papers", formWith(file, password))).sha256]);
      line.remove();
      if (alone && list.isConnected) go(address);
      else onread(file, address);
    } catch (error) {
      if (error.body?.code === "password") {
        say(
          "locked",
          passwordForm((typed) => send(file, line, alone, typed), Boolean(password)),
        );
        line.querySelector("input").focus();
      } else {
        say("failed", el("p", { class: "notice bad", role: "alert" }, sentence(error.message)));
      }
    }
  }

  function add(files) {
    for (const line of list.querySelectorAll("[data-state=failed]")) line.remove();
    for (const file of files) {
      const line = el(
        "li",
        { class: "card row" },
        el("b", {}, file.name),
        el("small", {}, "Waiting"),
      );
      list.append(line);
      last = last.then(() => send(file, line, files.length === 1));
    }
  }

  return { list, add };
}
