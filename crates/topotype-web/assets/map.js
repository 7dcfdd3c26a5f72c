// Draws all that the player has seen of this network.

import { part, shape } from "./common.js";
import { arrange } from "./layout.js";

/** @typedef {{edges: [number, number][], path: number[], shown: number[], known: number}} Seen */

/** @type {import("./layout.js").Point[]} */
let places = [];
/** The walk that the places are of. */
let drawn = "";
/** @type {number[]} */
let shown = [];
const halo = shape("path", { class: "halo" });

/** @param {number} node */
function at(node) {
  return `${places[node].x.toFixed(3)} ${places[node].y.toFixed(3)}`;
}

/**
 * Dots, as lines of no length, whose size thus stays the same at any scale.
 * @param {Iterable<number>} nodes
 */
function dots(nodes) {
  return [...nodes].map((node) => `M${at(node)}h0.001`).join("");
}

/**
 * @param {Seen} seen
 * @param {string} walk Tells this walk from any other.
 */
export function drawMap(seen, walk) {
  const { edges, path } = seen;
  if (walk !== drawn || path.length === 1) places = [];
  [drawn, shown] = [walk, seen.shown];
  arrange(places, edges);
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = 0.3 + 0.05 * Math.max(width, height);
  const layers = {
    edges: edges.map(([from, to]) => `M${at(from)}L${at(to)}`).join(""),
    route: `M${path.map(at).join("L")}`,
    nodes: dots(places.keys()),
    rims: dots(path),
    trodden: dots(path),
    rim: dots(path.slice(-1)),
    here: dots(path.slice(-1)),
  };
  const viewBox = [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(" ");
  const paths = Object.entries(layers).map(([name, d]) => shape("path", { class: name, d }));
  pointOut(NaN);
  part("map").replaceChildren(shape("svg", { viewBox }, halo, ...paths));
}

/** @param {number} neighbor Its place on the stage, or NaN for none. */
export function pointOut(neighbor) {
  halo.setAttribute("d", neighbor in shown ? dots([shown[neighbor]]) : "");
}
