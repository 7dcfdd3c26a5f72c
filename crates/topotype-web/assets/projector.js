// Keeps the class's progress up to date.

import { ask, complain, make, part, pause } from "./common.js";

/** @typedef {{players: [name: string, answered: number][], full: boolean}} Progress */

/** How often to ask, in milliseconds. */
const REFRESH = 1500;
const DISK_FULL = "The server's disk is full, so the players are waiting. Free some space, and they will go on.";

const walks = Number(part("projector").dataset.walks);
let shown = "";

/** @param {Progress["players"]} players */
function show(players) {
  if (shown === JSON.stringify(players)) return;
  shown = JSON.stringify(players);
  const finished = players.filter(([, answered]) => answered === walks).length;
  const joined = players.length;
  part("tally").textContent = joined ? `${joined} joined, ${finished} finished` : "Nobody has joined yet";
  const rows = players.map(([name, answered]) => {
    const count = make("span", { className: "muted" }, ` ${answered} of ${walks}`);
    const bar = make("progress", { max: walks, value: answered, ariaLabel: name });
    return make("li", {}, make("bdi", {}, name), count, bar);
  });
  part("roll").replaceChildren(...rows);
}

async function follow() {
  for (;;) {
    try {
      /** @type {Progress} */
      const { players, full } = await ask("GET", `/experiments/${part("projector").dataset.code}/progress`);
      show(players);
      complain(part("problem"), full ? DISK_FULL : "");
    } catch (failure) {
      complain(part("problem"), failure);
    }
    await pause(REFRESH);
  }
}

follow();
