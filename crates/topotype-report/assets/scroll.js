// Says so above a table that is wider than the screen.

for (const frame of document.querySelectorAll(".scroll")) {
  const cue = frame.previousElementSibling;
  if (!cue?.matches(".cue")) continue;
  new ResizeObserver(() => cue.toggleAttribute("hidden", frame.scrollWidth <= frame.clientWidth)).observe(frame);
}
