// What every page's script needs.

/**
 * The element with this id, which the page is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`the page has no ${kind.name} called ${id}`);
  return found;
}

/** The server heard a request and turned it down, so sending it again would not help. */
export class Refusal extends Error {}

/**
 * Asks the server, and returns its JSON.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Blob | object} [content] A file, or what to send as JSON.
 * @returns {Promise<T>}
 */
export async function ask(method, path, content) {
  const isFile = content instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? content : JSON.stringify(content),
    signal: isFile ? null : AbortSignal.timeout(15_000),
  });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/**
 * Shows a problem as a sentence, or hides the place for it.
 * @param {HTMLElement} place
 * @param {unknown} [problem]
 */
export function complain(place, problem = "") {
  const known = problem instanceof Refusal ? problem.message : problem;
  const text = typeof known === "string" ? known : "The server does not answer. Is it still running?";
  place.textContent = text.replace(/([^.?…])$/, "$1.");
  place.hidden = !text;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
