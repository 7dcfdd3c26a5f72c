// The player's page. The server holds the game; this shows its scenes and sends one action at a time.

import { Refusal, ask, complain, element, pause } from "./common.js";
import { draw, slide } from "./stage.js";

/**
 * @typedef {{phase: "join"}
 *   | {phase: "walk", name: string, walk: number, step: number, neighbors: number, back: number | null}
 *   | {phase: "reveal", name: string, walk: number, right: boolean, truth: string, picture: string}
 *   | {phase: "done", name: string, right: number}} Scene
 */

const part = (/** @type {string} */ id) => element(id, HTMLElement);
const game = part("game");
const walks = Number(game.dataset.walks);
const steps = Number(game.dataset.steps);

/** @type {Scene} */
let scene = { phase: "join" };
let key = localStorage.getItem(location.pathname) ?? freshKey();

/** A new secret for a new player, kept before it is sent so that a reload finds the same player. */
function freshKey() {
  const made = crypto.getRandomValues(new Uint32Array(5)).join("-");
  localStorage.setItem(location.pathname, made);
  return made;
}

/**
 * Sends an action until the server hears it. It does each only once, however often it is sent.
 * @param {object} action
 * @returns {Promise<Scene>}
 */
async function send(action) {
  for (;;) {
    try {
      const next = await ask("POST", location.pathname, { key, ...action });
      complain(part("problem"));
      return next;
    } catch (failure) {
      const refused = failure instanceof Refusal;
      complain(part("problem"), refused ? failure : "The server does not answer. Nothing is lost; trying again…");
      if (refused) return scene;
      await pause(1000);
    }
  }
}

/**
 * @param {object} action
 * @param {() => Promise<void>} [meanwhile]
 */
async function act(action, meanwhile) {
  if (game.ariaBusy === "true") return;
  game.ariaBusy = "true";
  [scene] = await Promise.all([send(action), meanwhile?.()]);
  show();
  game.ariaBusy = "false";
}

function show() {
  for (const phase of ["join", "walk", "reveal", "done"]) part(phase).hidden = phase !== scene.phase;
  part("who").hidden = scene.phase === "join";
  if (scene.phase === "join") {
    part("name").focus({ preventScroll: true });
    return;
  }
  part("player").textContent = scene.name;
  if (scene.phase === "walk") {
    const walking = scene.step < steps;
    part("walk-count").textContent = `Network ${scene.walk} of ${walks}`;
    part("step-count").textContent = `Step ${scene.step} of ${steps}`;
    element("steps", HTMLProgressElement).value = scene.step;
    part("how").hidden = !walking;
    part("question").hidden = walking;
    draw(scene.neighbors, scene.back, walking);
    // Not a button, or one more Enter would answer.
    if (!walking) part("question").focus();
  } else if (scene.phase === "reveal") {
    part("mark").textContent = `${scene.right ? "Right" : "No"}: it was ${scene.truth}.`;
    // The server drew this, and no user's text is in it.
    part("picture").innerHTML = scene.picture;
    part("next").focus({ preventScroll: true });
  } else {
    part("score").textContent = `You got ${scene.right} of ${walks} right.`;
    part("score").focus();
  }
}

/**
 * Listens for a button within an element. The second click of a double click would land on the next scene.
 * @param {string} id
 * @param {(value: string) => void} pressed
 */
function onPress(id, pressed) {
  part(id).addEventListener("click", (event) => {
    if (event.target instanceof HTMLButtonElement && event.detail < 2) pressed(event.target.value);
  });
}

onPress("stage", (value) => {
  if (scene.phase !== "walk") return;
  const neighbor = Number(value);
  act({ action: "move", walk: scene.walk, step: scene.step, neighbor }, () => slide(neighbor));
});
onPress("question", (answer) => {
  if (scene.phase === "walk") act({ action: "answer", walk: scene.walk, answer });
});
onPress("next", () => {
  if (scene.phase === "reveal") act({ action: "next", walk: scene.walk });
});
onPress("leave", () => {
  if (scene.phase !== "done" && !confirm("You cannot come back to this game. Start as someone else?")) return;
  key = freshKey();
  element("name", HTMLInputElement).value = "";
  act({ action: "look" });
});
part("join").addEventListener("submit", (event) => {
  event.preventDefault();
  act({ action: "join", name: element("name", HTMLInputElement).value });
});
game.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

act({ action: "look" });
