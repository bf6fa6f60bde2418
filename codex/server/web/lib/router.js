// The address holds the state: #/view/part/part?name=value

/** { view: "read", path: ["part", "part"], query: { name: "value" } } */
export function routeOf(hash) {
  const url = new URL(hash.replace(/^#[/\\]*/, "/"), location.origin);
  const [view, ...path] = url.pathname.split("/").filter(Boolean).map(decodeURIComponent);
  return { view: view ?? "read", path, query: Object.fromEntries(url.searchParams) };
}

export function currentRoute() {
  return routeOf(location.hash);
}

/** href(["read", id], { tab: "tables" }). Empty values are left out. */
export function href(parts, query = {}) {
  return `#/${parts.map(encodeURIComponent).join("/")}${queryString(query)}`;
}

export function queryString(query) {
  const pairs = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

/** Goes to an `href`. With `replace`, the back button skips the place that is left. */
export function go(address, { replace = false } = {}) {
  if (replace) location.replace(address);
  else location.hash = address;
}

export function setTitle(title) {
  document.title = title ? `${title} · Codex` : "Codex";
}
