// Draws the current node and its neighbours, and slides from one node to the next.

import { element } from "./common.js";

const SVG = "http://www.w3.org/2000/svg";
const TURN = 2 * Math.PI;
/** How many neighbours fit on one ring and can still be hit with a finger. */
const RING = 22;

const stage = element("stage", HTMLElement);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Where each neighbour is: its angle, and its offset from the middle in percent of the stage. */
let places = /** @type {{angle: number, x: number, y: number}[]} */ ([]);
/** The direction of the last move, so that the way back points where the player came from. */
let heading = -TURN / 4;

/**
 * @param {number} count
 * @param {number | null} back The neighbour that the player came from.
 * @param {boolean} open Whether the player may move.
 */
export function draw(count, back, open) {
  const rings = Math.ceil(count / RING);
  const gap = Math.min(9, 26 / rings);
  places = Array.from({ length: count }, (_, index) => {
    const angle = heading + TURN / 2 + (TURN * (index - (back ?? 0))) / count;
    const radius = (rings > 1 ? 44 : 40) - gap * (index % rings);
    return { angle, x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  const lines = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  lines.setAttribute("viewBox", "-50 -50 100 100");
  lines.setAttribute("aria-hidden", "true");
  path.setAttribute("d", places.map(({ x, y }) => `M0 0L${x} ${y}`).join(""));
  lines.append(path);
  const here = document.createElement("div");
  here.className = "node here";
  const buttons = places.map(({ x, y }, index) => {
    const button = document.createElement("button");
    button.className = index === back ? "node back" : "node";
    button.value = String(index);
    button.disabled = !open;
    button.tabIndex = index === ahead(back) ? 0 : -1;
    button.ariaLabel = `Neighbour ${index + 1} of ${count}${index === back ? ", where you came from" : ""}`;
    Object.assign(button.style, { left: `${50 + x}%`, top: `${50 + y}%` });
    return button;
  });
  stage.style.setProperty("--size", `${rings > 1 ? Math.min(7.5, gap * 0.9) : 9}%`);
  stage.replaceChildren(lines, here, ...buttons);
  stage.getAnimations().forEach((animation) => animation.cancel());
  for (const part of calm.matches ? [] : [lines, ...buttons]) part.animate({ opacity: [0, 1] }, 160);
  buttons[ahead(back)]?.focus({ preventScroll: true });
}

/**
 * The neighbour across from the way back.
 * @param {number | null} back
 */
function ahead(back) {
  return ((back ?? 0) + (places.length >> 1)) % places.length;
}

/**
 * Slides a neighbour to the middle.
 * @param {number} index
 */
export async function slide(index) {
  const place = places[index];
  if (!place) return;
  heading = place.angle;
  const timing = { duration: calm.matches ? 0 : 220, easing: "ease-in-out", fill: /** @type {const} */ ("forwards") };
  await stage.animate({ translate: `${-place.x}% ${-place.y}%` }, timing).finished;
}

stage.addEventListener("keydown", (event) => {
  const turn = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!turn || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const buttons = stage.querySelectorAll("button");
  buttons[(Number(event.target.value) + turn + buttons.length) % buttons.length]?.focus();
});
