// The player's page. The server holds the game; this shows its scenes and sends one action at a time.

import { Refusal, ask, complain, element, part, pause } from "./common.js";
import { drawMap, pointOut } from "./map.js";
import { currentKey, freshKey } from "./player.js";
import { draw, leaveFor } from "./stage.js";

/**
 * @typedef {{phase: "join"}
 *   | {phase: "walk", name: string, walk: number, step: number, neighbors: number, back: number | null,
 *      map: import("./map.js").Seen | null}
 *   | {phase: "reveal", name: string, walk: number, right: boolean, truth: string, picture: string}
 *   | {phase: "done", name: string, right: number}} Scene
 */

/** The status of a server whose disk is full, which may pass. */
const DISK_FULL = 507;
/** Two clicks on one spot within this many milliseconds are a double click, and not two choices. */
const DOUBLE_CLICK = 250;

const game = part("game");
const walks = Number(game.dataset.walks);
const steps = Number(game.dataset.steps);

/** @type {Scene} */
let scene = { phase: "join" };
let key = currentKey();
const lastPress = { time: 0, pointer: "" };

/**
 * Sends an action until the server takes it. It does each only once, however often it is sent.
 * @param {object} action
 * @returns {Promise<Scene>}
 */
async function send(action) {
  for (;;) {
    try {
      const next = await ask("POST", `/play/${game.dataset.code}`, { key, ...action });
      complain(part("problem"));
      return next;
    } catch (failure) {
      if (failure instanceof Refusal && failure.status !== DISK_FULL) {
        complain(part("problem"), failure);
        return scene;
      }
      const cause = failure instanceof Refusal ? "server's disk is full" : "server does not answer";
      complain(part("problem"), `The ${cause}. Nothing is lost; trying again…`);
      await pause(1000);
    }
  }
}

/** @param {object} action */
async function act(action) {
  if (game.ariaBusy === "true") return;
  game.ariaBusy = "true";
  const before = scene;
  scene = await send(action);
  game.ariaBusy = "false";
  show();
  if (scene.phase !== before.phase || (scene.phase === "walk" && scene.step === 0)) scrollTo(0, 0);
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
    if (scene.map) drawMap(scene.map, `${key} ${scene.walk}`);
    draw(scene, walking);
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
 * Listens for a button within an element, but not for the second half of a double click, which was aimed at the last
 * scene. Each tap on the stage is a move, however soon it comes.
 * @param {string} id
 * @param {(value: string) => void} pressed
 */
function onPress(id, pressed) {
  part(id).addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLButtonElement) || game.ariaBusy === "true") return;
    const isRepeat = event.detail === 2 && event.timeStamp - lastPress.time < DOUBLE_CLICK;
    lastPress.time = event.timeStamp;
    if (!isRepeat || (id === "stage" && lastPress.pointer !== "mouse")) pressed(event.target.value);
  });
}

/**
 * Moves among the scene's buttons, from wherever the focus is.
 * @param {number} turn
 */
function moveFocus(turn) {
  const place = scene.phase === "walk" ? (scene.step < steps ? "stage" : "question") : scene.phase;
  const buttons = [...part(place).querySelectorAll("button")];
  const now = buttons.findIndex((button) => button === document.activeElement);
  (now < 0 ? buttons.find(({ tabIndex }) => tabIndex === 0) : buttons.at((now + turn) % buttons.length))?.focus();
}

onPress("stage", (value) => {
  if (scene.phase !== "walk") return;
  leaveFor(Number(value));
  act({ action: "move", walk: scene.walk, step: scene.step, neighbor: Number(value) });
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
for (const type of ["pointerover", "focusin"]) {
  part("stage").addEventListener(type, ({ target }) => {
    const isPointedAt = target instanceof HTMLButtonElement && target.matches(":hover, :focus-visible");
    pointOut(isPointedAt ? Number(target.value) : NaN);
  });
}
document.addEventListener("pointerdown", (event) => (lastPress.pointer = event.pointerType));
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const turn = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  // With Alt or Command, an arrow is the browser's Back or Forward.
  if (!turn || event.altKey || event.metaKey || scene.phase === "join" || scene.phase === "done") return;
  event.preventDefault();
  moveFocus(turn);
});

act({ action: "look" });
