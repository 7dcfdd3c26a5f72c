// The page for files. The server holds the file, the work and the reports; this shows them, and asks for more.

import { ask, complain, element, make, part } from "./common.js";
import { Controls, tick } from "./fields.js";
import { onFile, send } from "./picking.js";
import { choicesIn, preview, summary } from "./preview.js";

/**
 * @typedef {import("./fields.js").Field} Field
 * @typedef {{reading: Field[], questions: {name: string, title: string, about: string, fields: Field[]}[]}} Form
 * @typedef {{
 *   file: {id: number, name: string, lists: import("./fields.js").Choice[]} | null,
 *   reading: import("./preview.js").Reading | null,
 *   work: {question: string | null, stage: {label: string, done: number, total: number}} | null,
 *   problem: {message: string, wanted: string[]} | null,
 *   reports: import("./preview.js").Report[],
 * }} Desk
 */

/** How long after the last keystroke the file is read again, in milliseconds. */
const TYPING = 500;
/** A table with more columns than this is a matrix, whose columns are not there to choose among. */
const WIDEST_EDGE_TABLE = 24;

const kept = element("kept", HTMLFormElement);

/** @type {Form} */
let form = { reading: [], questions: [] };
let reading = new Controls([]);
/** @type {Map<string, Controls>} */
let questions = new Map();
/** @type {Desk} */
let desk = { file: null, reading: null, work: null, problem: null, reports: [] };
/** Aborts the user's latest action. */
let action = new AbortController();
/** Requests wait for one another, so that the server's last is the user's last. */
let queue = Promise.resolve();
let typing = 0;

function question() {
  return String(new FormData(kept).get("question") ?? "verdict");
}

function controls() {
  return [reading, ...questions.values()].flatMap(({ all }) => [...all.values()]);
}

/** Empties the form, for a new file. */
function reset() {
  reading = new Controls(form.reading);
  questions = new Map(form.questions.map(({ name, fields }) => [name, new Controls(fields)]));
  const choices = form.questions.map(({ name, title, about }, at) => {
    const radio = make("input", { type: "radio", name: "question", value: name, checked: at === 0 });
    return tick(radio, title, make("small", {}, about));
  });
  part("questions").replaceChildren(...choices);
  part("foremost").replaceChildren();
  part("reading").replaceChildren(reading.root);
  showSettings();
}

function showSettings() {
  part("question-fields").replaceChildren(questions.get(question())?.root ?? "");
}

/** @param {string} name A reading option, to move out from among the many. */
function bringForward(name) {
  const root = reading.all.get(name)?.root;
  const focused = document.activeElement;
  if (!root || root.parentElement === part("foremost")) return;
  part("foremost").append(root);
  if (focused instanceof HTMLElement && root.contains(focused)) focused.focus();
}

/** @param {import("./preview.js").Reading | null} read */
function showReading(read) {
  part("preview").replaceChildren(...(read ? preview(read) : []));
  for (const [name, choices] of Object.entries(read ? choicesIn(read.outline) : {})) {
    reading.all.get(name)?.offer(choices);
    const isColumn = ["source", "target", "weight"].includes(name);
    const columns = read?.outline.columns.length ?? 0;
    if (isColumn ? columns > 2 && columns <= WIDEST_EDGE_TABLE : choices.length > 1) bringForward(name);
  }
}

/** @param {Desk["problem"]} problem */
function showProblem(problem) {
  const wanted = problem?.wanted ?? [];
  const isOfReading = !desk.reading?.understood || wanted.some((name) => reading.all.has(name));
  if (isOfReading) part("reading-problem").append(part("problem"));
  else part("settings").before(part("problem"));
  complain(part("problem"), problem?.message);
  wanted.forEach(bringForward);
  for (const { field, root } of controls()) root.classList.toggle("wanted", wanted.includes(field.name));
  if (!isOfReading && wanted.length) element("settings", HTMLDetailsElement).open = true;
}

/**
 * @param {string} text
 * @param {number} share NaN if it is unknown.
 */
function showProgress(text, share) {
  const bar = element("bar", HTMLProgressElement);
  part("working").hidden = false;
  if (part("stage").textContent !== text) part("stage").textContent = text;
  if (Number.isFinite(share)) bar.value = share;
  else bar.removeAttribute("value");
}

/** The newest report on the file as it is read now, or else the way to one. */
function showLatest() {
  const { reading: read, reports, work } = desk;
  const latest = reports.find((report) => read && report.id >= read.id);
  const onclick = () => askFor("verdict");
  const button = make("button", { type: "button", disabled: Boolean(work), onclick }, "Get the verdict");
  const offer = [make("p", {}, "The file has been read as shown below."), button];
  part("latest").hidden = !read?.understood;
  part("latest").replaceChildren(...(latest ? summary(latest, "button") : offer));
}

/** @param {Desk} next */
function show(next) {
  const before = desk;
  const { file, work, problem, reports } = (desk = next);
  const isNewFile = file?.id !== before.file?.id;
  /** @param {keyof Desk} key */
  const changed = (key) => isNewFile || JSON.stringify(next[key]) !== JSON.stringify(before[key]);
  if (isNewFile) reset();
  kept.hidden = !file;
  part("drop").classList.toggle("used", Boolean(file));
  part("file-name").textContent = file?.name ?? "";
  element("controls", HTMLFieldSetElement).disabled = Boolean(work?.question);
  for (const control of controls()) if (control.field.kind === "nodes") control.offer(file?.lists ?? []);
  if (changed("reading")) showReading(next.reading);
  if (isNewFile) reading.given = next.reading?.given ?? {};
  if (changed("problem")) showProblem(problem);
  if (changed("reports")) {
    part("earlier").hidden = reports.length === 0;
    part("reports").replaceChildren(...reports.map((report) => make("li", {}, ...summary(report, ""))));
  }
  if (changed("reports") || changed("reading") || changed("work")) showLatest();
  part("working").hidden = !work;
  if (work) {
    const title = form.questions.find(({ name }) => name === work.question)?.title ?? "Reading";
    const { label, done, total } = work.stage;
    showProgress(`${title} · ${file?.name}${label && `: ${label}`}…`, done / total);
  }
}

/**
 * Does what the user asked, in place of anything earlier, and follows the work that it starts to its end.
 * @param {(signal: AbortSignal) => Promise<Desk>} request
 * @returns {Promise<boolean>} Whether it got there.
 */
async function perform(request) {
  clearTimeout(typing);
  action.abort();
  const { signal } = (action = new AbortController());
  const answer = queue.then(() => (signal.aborted ? desk : request(signal)));
  queue = answer.then(() => {}, () => {});
  complain(part("trouble"));
  let refused = false;
  const explain = (/** @type {unknown} */ failure) => {
    refused = true;
    if (signal.aborted) return desk;
    complain(part("trouble"), failure);
    part("trouble").scrollIntoView({ block: "nearest" });
    return { ...desk, work: null };
  };
  // The server holds each answer for a moment, or until the end of the work.
  const look = () => /** @type {Promise<Desk>} */ (ask("GET", "/desk"));
  // Earlier work goes on after a refusal, so that is followed instead.
  let next = await answer.catch((failure) => {
    const idle = explain(failure);
    return look().catch(() => idle);
  });
  while (!signal.aborted) {
    show(next);
    if (!next.work) return !refused;
    next = await look().catch(explain);
  }
  return false;
}

/**
 * Performs a request for a report, and takes the user to that or to what went wrong.
 * @param {(signal: AbortSignal) => Promise<Desk>} request
 */
async function report(request) {
  if (!(await perform(request))) return;
  if (desk.problem) part("problem").scrollIntoView({ block: "center" });
  else part("latest").focus();
}

/** @param {string} question */
function askFor(question) {
  const asked = { reading: reading.given, question, options: questions.get(question)?.given };
  report(() => ask("POST", "/desk/work", { file: desk.file?.id, ...asked }));
}

function readAgain() {
  perform(() => ask("POST", "/desk/work", { file: desk.file?.id, reading: reading.given }));
}

/**
 * @template T
 * @param {string} path
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
function upload(path, file, signal) {
  const query = new URLSearchParams({ name: file.name, file: String(desk.file?.id ?? 0) });
  const sent = (/** @type {number} */ share) => !signal.aborted && showProgress(`Sending ${file.name}…`, share);
  sent(0);
  return send(`${path}?${query}`, file, signal, sent);
}

/**
 * Sends a list of nodes, and makes it the value of the option that it was picked for.
 * @param {HTMLInputElement} picker
 */
function attach(picker) {
  const [file, control] = [picker.files?.[0], controls().find(({ root }) => root.contains(picker))];
  picker.value = "";
  if (!file || !control) return;
  perform(async (signal) => {
    control.value = await upload("/desk/lists", file, signal);
    return ask("POST", "/desk/work", { file: desk.file?.id, reading: reading.given });
  });
}

kept.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  for (const each of [reading, ...questions.values()]) each.hideIdle();
  if (target instanceof HTMLInputElement && target.type === "file") return attach(target);
  if (target.name === "question") return showSettings();
  const edited = [...reading.all.values()].find(({ root }) => root.contains(target));
  if (!edited) return;
  // Another sheet or graph has other columns.
  const stale = ["sheet", "graph"].includes(edited.field.name) ? ["source", "target", "weight", "relation"] : [];
  for (const control of reading.all.values()) if (stale.includes(control.field.name)) control.value = "";
  clearTimeout(typing);
  typing = setTimeout(readAgain, target.type === "text" ? TYPING : 0);
});
kept.addEventListener("submit", (event) => {
  event.preventDefault();
  askFor(question());
});
part("stop").addEventListener("click", async () => {
  if (await perform(() => ask("DELETE", "/desk/work"))) complain(part("trouble"), "Stopped.");
});
part("forget").addEventListener("click", () => perform(() => ask("DELETE", "/desk/file")));
onFile((file) => report((signal) => upload("/desk/file", file, signal)));

// The Back button may bring this page out of a cache, as it was.
addEventListener("pageshow", (event) => event.persisted && perform(() => ask("GET", "/desk")));
queue = ask("GET", "/desk/form").then(
  (found) => void (form = found),
  (failure) => complain(part("trouble"), failure),
);
perform(() => ask("GET", "/desk"));
