// Shows the view that the address names. A view is a folder with a `view.js` and a `view.css`.
//
// `view.js` exports `mount(root, route)`, which fills `root`. It may return `{ update, leave }`:
// `update(route)` then takes each change of address within the view, in place of a new mount.

import { el, empty } from "./lib/dom.js";
import { showError } from "./lib/toast.js";
import { currentRoute, href, routeOf, setTitle } from "./lib/router.js";

const main = document.getElementById("view");
const links = new Map(
  [...document.querySelectorAll("[data-view]")].map((a) => [a.dataset.view, a]),
);
const styles = new Map();
let shown = null;

function styleOf(name) {
  if (!styles.has(name)) {
    const link = el("link", {
      rel: "stylesheet",
      href: new URL(`${name}/view.css`, import.meta.url),
    });
    styles.set(name, new Promise((resolve) => (link.onload = link.onerror = resolve)));
    document.head.append(link);
  }
  return styles.get(name);
}

async function mount(root, route) {
  if (!links.has(route.view)) {
    const home = el("a", { class: "button", href: "#/read" }, "Read a paper");
    root.append(empty("There is no such page", "Check the address.", home));
    return undefined;
  }
  const [view] = await Promise.all([import(`./${route.view}/view.js`), styleOf(route.view)]);
  return root.isConnected ? view.mount(root, route) : undefined;
}

async function show(route) {
  const before = shown;
  const mounted = await before?.mounted;
  if (shown !== before) return show(currentRoute());
  if (before?.name === route.view && mounted?.update) return mounted.update(route);
  mounted?.leave?.();
  for (const [name, link] of links) link.ariaCurrent = name === route.view ? "page" : null;
  setTitle(links.get(route.view)?.textContent);
  const root = el("div", { class: "view" });
  main.replaceChildren(root);
  if (before) main.focus();
  shown = { name: route.view, mounted: mount(root, route).catch(showError) };
  return undefined;
}

// So a handler may simply await a call: if that fails, the user is told why.
addEventListener("unhandledrejection", (event) => {
  if (event.reason.name !== "AbortError") showError(event.reason);
  if (["ApiError", "AbortError"].includes(event.reason.name)) event.preventDefault();
});

addEventListener("hashchange", ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  const [left, route] = [routeOf(hash), currentRoute()];
  // Another view's link leads back to where it was left, and this view's own to its start.
  links.get(left.view)?.setAttribute("href", hash || href([left.view]));
  links.get(route.view)?.setAttribute("href", href([route.view]));
  show(route);
});
show(currentRoute());
