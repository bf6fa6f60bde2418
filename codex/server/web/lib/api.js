// Calls to the service. A refusal is thrown as an ApiError, with the service's own words.

import { el } from "./dom.js";
import { queryString } from "./router.js";

export const NO_ANSWER = 0; // in place of a status
const ROOT = new URL("..", import.meta.url);

export class ApiError extends Error {
  name = "ApiError";

  constructor(message, status, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

export function url(path, query = {}) {
  return new URL(path.replace(/^\//, "") + queryString(query), ROOT).href;
}

/** `body` is sent as it is if it is FormData, and otherwise as JSON. */
async function send(method, path, { query, body, signal } = {}) {
  const json = body !== undefined && !(body instanceof FormData);
  const response = await fetch(url(path, query), {
    method,
    signal,
    body: json ? JSON.stringify(body) : body,
    headers: json ? { "Content-Type": "application/json" } : {},
  }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new ApiError("Codex does not answer; check that it is still running", NO_ANSWER);
  });
  if (response.status === 401) location.assign(url("signin") + location.hash);
  if (!response.ok) throw await refusal(response);
  return response;
}

async function refusal(response) {
  const body = await response.json().catch(() => ({}));
  return new ApiError(
    body.detail ?? `the service answered ${response.status}`,
    response.status,
    body,
  );
}

async function call(method, path, options) {
  const text = await (await send(method, path, options)).text();
  return text ? JSON.parse(text) : null;
}

export const api = {
  get: (path, query, signal) => call("GET", path, { query, signal }),
  post: (path, body, signal) => call("POST", path, { body, signal }),
  put: (path, body) => call("PUT", path, { body }),
  patch: (path, body) => call("PATCH", path, { body }),
  delete: (path, query) => call("DELETE", path, { query }),
};

/** Saves a reply as a file. Unlike a plain link, it shows a refusal and does not save it. */
export async function download(path, query, name) {
  const response = await send("GET", path, { query });
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name ?? offeredName(response) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function offeredName(response) {
  const [, encoded, plain] = response.headers
    .get("Content-Disposition")
    .match(/filename\*=utf-8''([^;]+)$|filename="(.*)"$/i);
  return plain ?? decodeURIComponent(encoded);
}
