// The form that sets up an experiment.

import { ask, complain, element } from "./common.js";

const form = element("setup", HTMLFormElement);
const button = element("create", HTMLButtonElement);

function read() {
  const data = new FormData(form);
  const number = (/** @type {string} */ name) => Math.max(0, Number(data.get(name)));
  const design = {
    models: data.getAll("models"),
    nodes: number("nodes"),
    first_degree: number("first_degree"),
    last_degree: number("last_degree"),
    networks: number("networks"),
    steps: number("steps"),
  };
  return { title: data.get("title"), practice: data.has("practice"), design };
}

function summarise() {
  const { design } = read();
  const walks = (design.last_degree - design.first_degree + 1) * design.networks;
  element("total", HTMLElement).textContent = walks > 0 ? `Walks for each player: ${walks}` : "";
  element("chosen", HTMLElement).textContent = design.models.join(", ");
}

form.addEventListener("input", summarise);
window.addEventListener("pageshow", () => {
  button.disabled = false;
  summarise();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  try {
    location.assign(`/experiments/${await ask("POST", "/experiments", read())}`);
  } catch (problem) {
    complain(element("setup-problem", HTMLElement), problem);
    button.disabled = false;
    button.focus();
  }
});
