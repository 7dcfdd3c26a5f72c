// Sends a file, follows its analysis, and asks for an option if the file has several readings.

import { ask, complain, element } from "./common.js";

/**
 * @typedef {{state: "running", stage: string, done: number, total: number}
 *   | {state: "failed", message: string, options: string[]}
 *   | {state: "done"}} Status
 */

/** @type {Record<string, string>} */
const QUESTIONS = {
  format: "The format, if it is not a table of edges",
  source: "The column of each edge's first end",
  target: "The column of each edge's second end",
  header: "Is the first row a header?",
  two_mode: "Are rows and columns different kinds of node?",
  directed: "Do arcs run from rows to columns, among one kind of node?",
  min_weight: "The least weight to keep",
  density: "The share of pairs to keep, such as 0.1",
};
const YES_OR_NO = ["header", "two_mode", "directed"];
const NUMBERS = ["min_weight", "density"];

const form = element("upload", HTMLFormElement);
const picker = element("file", HTMLInputElement);
const drop = element("drop", HTMLElement);
const fields = element("fields", HTMLElement);
const problem = element("upload-problem", HTMLElement);
const bar = element("bar", HTMLProgressElement);

/** @type {File | undefined} */
let file;
/** The analysis that this page follows; empty if there is none. */
let running = "";
let busy = false;

/** @param {"working" | "question" | "ready" | "nothing"} part */
function show(part) {
  busy = part === "working";
  for (const id of ["working", "question", "ready"]) element(id, HTMLElement).hidden = id !== part;
}

/**
 * @param {string} stage
 * @param {number} share
 */
function progress(stage, share) {
  show("working");
  element("stage", HTMLElement).textContent = `${file?.name ?? "A file"}: ${stage}…`;
  bar.value = share;
}

/** @param {string} option */
function field(option) {
  const control = document.createElement(YES_OR_NO.includes(option) ? "select" : "input");
  if (control instanceof HTMLSelectElement) {
    control.append(new Option(""), new Option("yes", "true"), new Option("no", "false"));
  } else if (NUMBERS.includes(option)) {
    Object.assign(control, { type: "number", step: "any" });
  }
  control.name = option;
  const label = document.createElement("label");
  label.append(`${QUESTIONS[option] ?? `Which ${option}?`} (“${option.replaceAll("_", " ")}”)`, control);
  return label;
}

/** The answers given so far, as reading options. */
function options() {
  const given = [...new FormData(form)].filter(([, value]) => value !== "");
  const typed = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    YES_OR_NO.includes(name) ? value === "true" : NUMBERS.includes(name) ? Number(value) : value;
  return Object.fromEntries(given.map(([name, value]) => [name, typed(name, value)]));
}

/** @param {Promise<string>} started */
async function follow(started) {
  progress("sending", 0);
  complain(problem);
  try {
    running = await started;
    /** @type {Status} */
    let status;
    // The server holds each answer for a moment, or until the end.
    while ((status = await ask("GET", `/uploads/${running}`)).state === "running") {
      progress(status.stage, status.done / Math.max(status.total, 1));
    }
    if (status.state === "failed") explain(status.message, status.options);
    else offer(`/uploads/${running}/report`);
  } catch (failure) {
    show("nothing");
    complain(problem, failure);
  }
  running = "";
}

/**
 * @param {string} message
 * @param {string[]} wanted
 */
function explain(message, wanted) {
  complain(problem, message === "interrupted" ? "Stopped." : message.replaceAll("`", ""));
  fields.append(...wanted.filter((option) => !form.elements.namedItem(option)).map(field));
  show(file && fields.childElementCount > 0 ? "question" : "nothing");
  const first = form.elements.namedItem(wanted[0] ?? "");
  if (first instanceof HTMLElement) first.focus();
}

/** @param {string} report */
function offer(report) {
  const [open, save] = [element("open", HTMLAnchorElement), element("save", HTMLAnchorElement)];
  open.href = save.href = report;
  open.textContent = file ? `Open the report on ${file.name}` : "Open the report";
  save.download = `${file?.name ?? "report"}.html`;
  show("ready");
  open.focus();
}

function send() {
  if (!file || busy) return;
  const megabytes = Number(form.dataset.megabytes);
  if (file.size > megabytes * 1e6) {
    explain(`${file.name} is over ${megabytes} MB. Use topotype identify --report, or raise --max-upload`, []);
    return;
  }
  const query = new URLSearchParams({ name: file.name, options: JSON.stringify(options()) });
  follow(ask("POST", `/uploads?${query}`, file));
}

/** @param {FileList | null | undefined} files */
function choose(files) {
  if (!files?.length || busy) return;
  file = files[0];
  fields.replaceChildren();
  send();
}

picker.addEventListener("change", () => {
  choose(picker.files);
  picker.value = "";
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
element("stop", HTMLButtonElement).addEventListener("click", () => {
  if (running) ask("DELETE", `/uploads/${running}`).catch((failure) => complain(problem, failure));
});
// A file dropped beside the target would otherwise replace the page.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
document.addEventListener("dragleave", () => drop.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  choose(event.dataTransfer?.files);
});

if (form.dataset.running) follow(Promise.resolve(form.dataset.running));
