// The controls for a job's options, made from the server's description of each.

import { make } from "./common.js";

/**
 * @typedef {{name: string, kind: "flag" | "yes-or-no" | "whole" | "real" | "text" | "nodes", label: string,
 *   help: string, group: string, several: boolean, choices: string[], default: string, needs: string | null}} Field
 * @typedef {[value: string, label: string]} Choice
 * @typedef {Record<string, string>} Given The text of each option that is filled in.
 */

/** The last entry of a list, for a name that it lacks. No file has this name. */
const ANOTHER = "\0";

let made = 0;

/**
 * @param {HTMLInputElement} input
 * @param {(Node | string)[]} words
 */
export function tick(input, ...words) {
  return make("label", { className: "tick" }, input, make("span", {}, ...words));
}

/** One option's control, with its label and help. */
export class Control {
  #id = `option-${++made}`;
  #offered = "";
  /** @type {HTMLElement} */
  #input;

  /** @param {Field} field */
  constructor(field) {
    const { kind, label, help } = (this.field = field);
    const choices = field.choices.map((name) => /** @type {Choice} */ ([name, name.replaceAll("_", " ")]));
    const note = make("small", { id: `${this.#id}-help` }, help);
    this.root = make("div", { className: "option" });
    if (kind === "flag") {
      this.root.append(tick((this.#input = make("input", { type: "checkbox" })), make("b", {}, label)), note);
    } else if (field.several && choices.length) {
      const ticks = choices.map(([value, words]) => tick(make("input", { type: "checkbox", value }), words));
      this.#input = make("fieldset", {}, make("legend", {}, label), make("div", { className: "ticks" }, ...ticks));
      this.root.append(this.#input, note);
      this.root.classList.add("many");
    } else {
      this.root.append(make("label", { htmlFor: this.#id }, label), (this.#input = make("input", {})), note);
      this.offer(kind === "yes-or-no" ? [["true", "yes"], ["false", "no"]] : choices);
    }
    if (kind === "nodes") this.root.append(make("input", { type: "file", ariaLabel: `File for “${label}”` }));
    this.root.addEventListener("input", () => this.value === ANOTHER && this.#become(this.#textBox()).focus());
  }

  /**
   * Lists these values, or takes any text if there are none.
   * @param {Choice[]} choices
   */
  offer(choices) {
    const { kind, choices: fixed, default: usual } = this.field;
    if (this.#offered === JSON.stringify(choices)) return;
    this.#offered = JSON.stringify(choices);
    const value = this.value;
    if (choices.length === 0 && kind !== "nodes") {
      this.#become(this.#textBox());
    } else {
      const blank = kind === "nodes" ? "none" : kind === "text" && usual ? `usual (${usual})` : "automatic";
      const list = make("select", {}, new Option(blank, ""));
      list.append(...choices.map(([name, label]) => new Option(label, name)));
      if (kind === "text" && fixed.length === 0) list.append(new Option("another name…", ANOTHER));
      this.#become(list);
    }
    this.value = value;
  }

  #textBox() {
    const { kind, several, default: placeholder } = this.field;
    const inputMode = kind === "whole" && !several ? "numeric" : "text";
    return make("input", { type: "text", inputMode, placeholder, autocapitalize: "none", spellcheck: false });
  }

  /** @param {HTMLElement} input */
  #become(input) {
    const focused = document.activeElement === this.#input;
    input.id = this.#id;
    input.setAttribute("aria-describedby", `${this.#id}-help`);
    this.#input.replaceWith(input);
    this.#input = input;
    if (focused) input.focus();
    return input;
  }

  get value() {
    const input = this.#input;
    if (input instanceof HTMLSelectElement) return input.value;
    if (input instanceof HTMLInputElement) return input.type !== "checkbox" ? input.value : input.checked ? "true" : "";
    return [...input.querySelectorAll("input")].flatMap((box) => (box.checked ? [box.value] : [])).join(", ");
  }

  set value(text) {
    const input = this.#input;
    if (input instanceof HTMLSelectElement) {
      if (![...input.options].some((option) => option.value === text)) input.add(new Option(text), 1);
      input.value = text;
    } else if (input instanceof HTMLInputElement) {
      Object.assign(input, input.type === "checkbox" ? { checked: text === "true" } : { value: text });
    } else {
      for (const box of input.querySelectorAll("input")) box.checked = text.split(", ").includes(box.value);
    }
  }
}

/** A job's controls, under their headings. */
export class Controls {
  /** @param {Field[]} fields */
  constructor(fields) {
    this.all = new Map(fields.map((field) => [field.name, new Control(field)]));
    this.root = make("div", {});
    for (const heading of new Set(fields.map((field) => field.group))) {
      const members = [...this.all.values()].filter(({ field }) => field.group === heading);
      if (heading) this.root.append(make("h3", {}, heading));
      this.root.append(make("div", { className: "options" }, ...members.map(({ root }) => root)));
    }
    this.hideIdle();
  }

  /** Hides each option that means nothing without another. */
  hideIdle() {
    for (const { field, root } of this.all.values()) {
      const needed = this.all.get(field.needs ?? "");
      root.hidden = needed !== undefined && (!needed.value || Boolean(needed.root.hidden));
    }
  }

  /** @returns {Given} */
  get given() {
    const filled = [...this.all.values()].filter(({ value, root }) => value !== "" && !root.hidden);
    return Object.fromEntries(filled.map(({ field, value }) => [field.name, value]));
  }

  set given(given) {
    for (const [name, control] of this.all) control.value = given[name] ?? "";
    this.hideIdle();
  }
}
