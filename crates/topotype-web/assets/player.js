// The secret that stands for a player. It is kept before it is sent, so that a reload finds the same player.

import { part } from "./common.js";

/** By the experiment's own code, however the link was typed. */
const PLACE = `/play/${part("game").dataset.code}`;

/** This browser's player, who is new if it has none. */
export function currentKey() {
  try {
    return localStorage.getItem(PLACE) ?? history.state ?? freshKey();
  } catch {
    part("forgetful").hidden = false;
    return history.state ?? freshKey();
  }
}

export function freshKey() {
  const made = crypto.getRandomValues(new Uint32Array(5)).join("-");
  try {
    localStorage.setItem(PLACE, made);
  } catch {
    // Where storage is blocked, the tab's history still outlives a reload.
    history.replaceState(made, "");
    part("forgetful").hidden = false;
  }
  return made;
}
