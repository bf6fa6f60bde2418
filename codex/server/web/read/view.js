// Read: #/read takes files, and #/read/CHECKSUM?tab=…&at=… shows a paper.

import { api } from "../lib/api.js";
import { busy, el, empty, fill } from "../lib/dom.js";
import { takeDrops } from "../lib/forms.js";
import { go, href, setTitle } from "../lib/router.js";
import { sentence, toast } from "../lib/toast.js";
import { home, listNewest } from "./home.js";
import { reader } from "./reader.js";
import { uploads } from "./uploads.js";

export function mount(root, route) {
  const queue = uploads((file, address) => {
    toast(`${file.name} is in the library.`, { action: { label: "Open", run: () => go(address) } });
    listNewest(newest);
  });
  const newest = el("section", { class: "stack", style: { "--gap": "0.5rem" } });
  let shown = null; // { checksum, reader }, where `reader` is null until the paper has come

  async function open({ path: [checksum], query }) {
    const opening = (shown = { checksum, query, reader: null });
    fill(root, busy("Opening the paper"));
    const extracted = await api
      .get(`v1/papers/${encodeURIComponent(checksum)}`)
      .catch((error) => error);
    if (shown !== opening || !root.isConnected) return;
    if (extracted instanceof Error) {
      const back = el("a", { class: "button", href: href(["read"]) }, "Read a paper");
      fill(root, empty("This paper cannot be opened", sentence(extracted.message), back));
      return;
    }
    setTitle(extracted.metadata.title ?? extracted.source.name);
    opening.reader = reader(root, extracted);
    opening.reader.show(opening.query);
  }

  function update(route) {
    root.querySelector("dialog")?.close();
    if (!route.path.length) {
      shown = null;
      setTitle("Read");
      fill(root, home(queue, newest));
      listNewest(newest);
    } else if (shown?.checksum === route.path[0]) {
      shown.query = route.query;
      shown.reader?.show(route.query);
    } else {
      open(route);
    }
  }

  takeDrops(root, (files) => {
    go(href(["read"]));
    queue.add(files);
  });
  update(route);
  return { update };
}
