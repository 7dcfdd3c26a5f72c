// Shows how a file was understood, and the reports on it.

import { make } from "./common.js";

/**
 * @typedef {{sheets: string[], graphs: string[], relations: string[], columns: string[], rows: string[][]}} Outline
 * @typedef {{facts: [string, string][], notes: string[], edges: string[][]}} Understood
 * @typedef {{id: number, given: import("./fields.js").Given, outline: Outline, understood: Understood | null}} Reading
 * @typedef {{id: number, file: string, question: string, headline: string, how: string, parts: string[]}} Report
 */

const COLUMNS_SHOWN = 8;
/** @type {Record<string, string>} */
const SAVED_AS = {
  "report.html": "Save it",
  "table.csv": "Table (CSV)",
  "result.json": "All the numbers (JSON)",
  "model.json": "The model",
};

/**
 * For each option that names a part of the file, the parts to choose among.
 * @param {Outline} outline
 * @returns {Record<string, import("./fields.js").Choice[]>}
 */
export function choicesIn({ sheets, graphs, relations, columns }) {
  /** @type {(noun: string, names: string[]) => import("./fields.js").Choice[]} */
  const listed = (noun, names) =>
    names.map((name, at) => (name && names.indexOf(name) === at ? [name, name] : [`${at + 1}`, `${noun} ${at + 1}`]));
  const ends = listed("column", columns);
  return {
    sheet: listed("sheet", sheets),
    graph: listed("graph", graphs),
    relation: listed("relation", relations),
    source: ends,
    target: ends,
    weight: ends.length ? [["none", "no weights"], ...ends] : [],
  };
}

/**
 * @param {string} caption
 * @param {string[]} header
 * @param {string[][]} rows
 */
function table(caption, header, rows) {
  if (rows.length === 0) return "";
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => {
    const shown = cells.length > COLUMNS_SHOWN ? [...cells.slice(0, COLUMNS_SHOWN), "…"] : cells;
    return make("tr", {}, ...shown.map((cell) => make(tag, {}, cell)));
  };
  const body = make("tbody", {}, ...rows.map((cells) => row("td", cells)));
  const whole = make("table", { ariaLabel: caption }, make("thead", {}, row("th", header)), body);
  return make("div", {}, make("p", { className: "caption" }, caption), make("div", { className: "scroll" }, whole));
}

/** @param {Reading} reading */
export function preview({ outline, understood }) {
  const header = outline.columns.map((name, at) => name || `column ${at + 1}`);
  const samples = make("div", { className: "samples" }, table("The file's first rows", header, outline.rows));
  if (!understood) return [samples];
  const { facts, notes, edges } = understood;
  const ends = ["node", "node", "weight"].slice(0, edges[0]?.length);
  samples.append(table("Some of the edges that were read", ends, edges));
  const pairs = facts.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));
  return [make("dl", { className: "facts" }, ...pairs), make("p", {}, notes.join(" ")), samples];
}

/**
 * @param {Report} report
 * @param {string} className Of the link that opens it.
 */
export function summary({ id, file, question, headline, how, parts }, className) {
  const stem = `${file.replace(/\.\w+$/, "")}-${question.toLowerCase().replace("the ", "").replaceAll(" ", "-")}`;
  const save = (/** @type {string} */ part) =>
    make("a", { href: `/reports/${id}/${part}`, download: `${stem}-${part}` }, SAVED_AS[part] ?? part);
  const open = make("a", { href: `/reports/${id}`, className }, "Open the report");
  return [
    make("p", { className: "muted" }, make("b", {}, question), " · ", make("bdi", {}, file), how && ` · ${how}`),
    make("p", { className: "headline" }, headline),
    make("p", { className: "actions" }, open, ...parts.map(save)),
  ];
}
