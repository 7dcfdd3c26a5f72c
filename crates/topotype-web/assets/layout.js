// Places a map's nodes so that their distances on the page follow those in the network: stress majorisation, one node
// at a time. It starts from the last places, so that a map grows and does not jump about.

/** @typedef {{x: number, y: number}} Point */

/** How many pairs of nodes one layout may look at, which takes some tens of milliseconds on a phone. */
const WORK = 3e6;
const MOST_ROUNDS = 80;
/** Successive multiples of this angle never line up. */
const GOLDEN_ANGLE = 2.39996;

/**
 * The number of steps from one node to each, in a connected network.
 * @param {number[][]} neighbors
 * @param {number} start
 */
function distances(neighbors, start) {
  const steps = new Int16Array(neighbors.length).fill(-1);
  const queue = [start];
  steps[start] = 0;
  for (const node of queue) {
    for (const next of neighbors[node]) {
      if (steps[next] >= 0) continue;
      steps[next] = steps[node] + 1;
      queue.push(next);
    }
  }
  return steps;
}

/**
 * Moves the `places`, and adds those of new nodes.
 * @param {Point[]} places
 * @param {[number, number][]} edges A node's first is from an earlier node.
 */
export function arrange(places, edges) {
  if (places.length === 0) places.push({ x: 0, y: 0 });
  for (const [from, to] of edges) {
    const angle = to * GOLDEN_ANGLE;
    places[to] ??= { x: places[from].x + Math.cos(angle), y: places[from].y + Math.sin(angle) };
  }
  const neighbors = places.map(() => /** @type {number[]} */ ([]));
  for (const [from, to] of edges) {
    neighbors[from].push(to);
    neighbors[to].push(from);
  }
  const apart = places.map((_, node) => distances(neighbors, node));
  for (let round = Math.min(MOST_ROUNDS, Math.ceil(WORK / places.length ** 2)); round > 0; round--) {
    places.forEach((place, node) => settle(place, places, apart[node]));
  }
}

/**
 * Moves a node to the mean of where the others would have it, with near ones counting most.
 * @param {Point} place
 * @param {Point[]} places
 * @param {Int16Array} steps
 */
function settle(place, places, steps) {
  let [x, y, total] = [0, 0, 0];
  for (let other = 0; other < places.length; other++) {
    if (steps[other] <= 0) continue;
    const dx = place.x - places[other].x;
    const dy = place.y - places[other].y;
    const stretch = steps[other] / (Math.sqrt(dx * dx + dy * dy) || 1);
    const weight = 1 / (steps[other] * steps[other]);
    x += weight * (places[other].x + stretch * dx);
    y += weight * (places[other].y + stretch * dy);
    total += weight;
  }
  if (total > 0) Object.assign(place, { x: x / total, y: y / total });
}
