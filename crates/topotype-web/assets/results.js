// Leaves a player out of the results, or counts them again.

import { ask, complain, part } from "./common.js";

document.getElementById("players")?.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  ask("PUT", target.dataset.path ?? "", { left_out: target.value === "true" }).then(
    () => location.reload(),
    (failure) => complain(part("problem"), failure),
  );
});
