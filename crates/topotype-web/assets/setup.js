// The form that sets up an experiment. The server judges its numbers, and says what is wrong with them.

import { ask, complain, element, part } from "./common.js";

const form = element("setup", HTMLFormElement);
const button = element("create", HTMLButtonElement);
const inputs = [...form.querySelectorAll("input")];

function read() {
  const data = new FormData(form);
  const numbers = inputs.filter(({ type }) => type === "number").map((input) => [input.name, input.valueAsNumber]);
  const design = { models: data.getAll("models"), map: data.has("map"), ...Object.fromEntries(numbers) };
  return { title: data.get("title"), practice: data.has("practice"), design };
}

function summarise() {
  const { design } = read();
  const walks = (design.last_degree - design.first_degree + 1) * design.networks;
  const types = inputs.filter(({ name, checked }) => name === "models" && checked).map(({ dataset }) => dataset.type);
  part("total").textContent = walks > 0 && form.checkValidity() ? `Walks for each player: ${walks}` : "";
  part("chosen").textContent = [...new Set(types)].join(", ");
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
    complain(part("setup-problem"), problem);
    button.disabled = false;
    button.focus();
  }
});
