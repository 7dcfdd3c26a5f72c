// Draws the current node and its neighbours. They can be chosen at once: no animation moves them or holds them back.

import { make, part, shape } from "./common.js";

const TURN = 2 * Math.PI;
/** How many neighbours fit on one ring and can still be hit with a finger. */
const RING = 22;
const WORDS = { new: "", seen: ", seen before", trodden: ", where you have stood", back: ", where you came from" };

const stage = part("stage");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Where each neighbour is: its angle, and its offset from the middle in percent of the stage. */
let places = /** @type {{angle: number, x: number, y: number}[]} */ ([]);
/** Where the chosen neighbour was, so that the way back points where the player came from. */
let chosen = { angle: -TURN / 4, x: 0, y: 0 };

/**
 * What the player knows of a neighbour.
 * @param {number} index
 * @param {number | null} back
 * @param {import("./map.js").Seen | null} seen
 */
function acquaintance(index, back, seen) {
  if (index === back) return "back";
  if (seen?.path.includes(seen.shown[index])) return "trodden";
  return seen && seen.shown[index] < seen.known ? "seen" : "new";
}

/**
 * @param {{neighbors: number, back: number | null, map: import("./map.js").Seen | null}} scene
 * @param {boolean} open Whether the player may move.
 */
export function draw({ neighbors: count, back, map }, open) {
  const rings = Math.ceil(count / RING);
  const gap = Math.min(9, 26 / rings);
  places = Array.from({ length: count }, (_, index) => {
    const angle = chosen.angle + TURN / 2 + (TURN * (index - (back ?? 0))) / count;
    const radius = (rings > 1 ? 44 : 40) - gap * (index % rings);
    return { angle, x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  const spokes = shape("path", { d: places.map(({ x, y }) => `M0 0L${x} ${y}`).join("") });
  const lines = shape("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, spokes);
  const here = make("div", { className: "node here" });
  const ahead = ((back ?? 0) + (count >> 1)) % count;
  const buttons = places.map(({ x, y }, index) => {
    const known = acquaintance(index, back, map);
    const button = make("button", {
      className: `node ${known === "back" ? "back trodden" : known}`,
      value: String(index),
      disabled: !open,
      tabIndex: index === ahead ? 0 : -1,
      ariaLabel: `Neighbour ${index + 1} of ${count}${WORDS[known]}`,
    });
    Object.assign(button.style, { left: `${50 + x}%`, top: `${50 + y}%` });
    return button;
  });
  stage.style.setProperty("--size", `${rings > 1 ? Math.min(7.5, gap * 0.9) : 9}%`);
  stage.classList.remove("moving");
  stage.replaceChildren(lines, here, ...buttons);
  if (!calm.matches) {
    const slide = { left: [`${50 + chosen.x}%`, "50%"], top: [`${50 + chosen.y}%`, "50%"] };
    here.animate(slide, { duration: 200, easing: "ease-out" });
    for (const piece of [lines, ...buttons]) piece.animate({ opacity: [0.2, 1] }, 200);
  }
  chosen = { ...chosen, x: 0, y: 0 };
  buttons[ahead]?.focus({ preventScroll: true });
}

/**
 * Shows that a neighbour was chosen, until the server answers.
 * @param {number} index
 */
export function leaveFor(index) {
  chosen = places[index] ?? chosen;
  stage.classList.add("moving");
}
