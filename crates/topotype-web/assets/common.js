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

/** @param {string} id */
export function part(id) {
  return element(id, HTMLElement);
}

/**
 * A new element. Text among its children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A new element of a drawing.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** The server heard a request and turned it down. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Asks the server, and returns its JSON.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {object} [content] What to send as JSON.
 * @returns {Promise<T>}
 */
export async function ask(method, path, content) {
  const response = await fetch(path, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(content),
    signal: AbortSignal.timeout(15_000),
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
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
  const sentence = text.replace(/([^.?…])$/, "$1.");
  // A screen reader would announce it again.
  if (place.textContent !== sentence) place.textContent = sentence;
  place.hidden = !text;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
