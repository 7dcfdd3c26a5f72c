// Getting a file from the user, and sending it.

import { Refusal, complain, element, make, part } from "./common.js";

/** How many of a folder's files are offered. */
const MOST_OFFERED = 500;

/** @typedef {{name: string, open: () => Promise<File>}} Offer */

/**
 * Sends a file, and returns the server's JSON. Only XMLHttpRequest tells how much has gone.
 * @template T
 * @param {string} path
 * @param {File} file
 * @param {AbortSignal} signal
 * @param {(share: number) => void} sent
 * @returns {Promise<T>}
 */
export function send(path, file, signal, sent) {
  const megabytes = Number(part("desk").dataset.megabytes);
  return new Promise((resolve, reject) => {
    if (file.size > megabytes * 1e6) {
      const advice = "Zip it, or see the window in which you started topotype for how to raise the limit";
      return reject(`${file.name} is over ${megabytes} MB. ${advice}`);
    }
    const request = new XMLHttpRequest();
    request.upload.onprogress = (event) => sent(event.loaded / Math.max(event.total, 1));
    request.onload = () => {
      if (request.status === 200) resolve(JSON.parse(request.responseText));
      else reject(new Refusal(request.responseText, request.status));
    };
    request.onerror = () => reject(`${file.name} could not be sent. Is the file still there, and the server running?`);
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", path);
    request.send(file);
  });
}

/**
 * Adds a dropped file to the offers, or the files under a dropped folder.
 * @param {FileSystemEntry} entry
 * @param {Offer[]} offers
 */
async function gather(entry, offers) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    offers.push({ name: entry.fullPath.slice(1), open: () => new Promise((...settle) => file.file(...settle)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  while (offers.length <= MOST_OFFERED) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) break;
    for (const inner of batch) if (!inner.name.startsWith(".")) await gather(inner, offers);
  }
}

/**
 * @param {File} file
 * @returns {Offer}
 */
function offerOf(file) {
  return { name: file.name, open: async () => file };
}

/** @param {DataTransfer} dropped */
async function offersIn(dropped) {
  // A browser empties the list at the first pause.
  const files = [...dropped.items].filter((item) => item.kind === "file");
  const items = files.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Offer[]} */
  const offers = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await gather(entry, offers);
    else if (file) offers.push(offerOf(file));
  }
  return offers.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
}

/**
 * Calls `chosen` with each file that the user drops or picks. Of several, or of a folder, it asks which.
 * @param {(file: File) => void} chosen
 */
export function onFile(chosen) {
  const [picker, drop] = [element("file", HTMLInputElement), part("drop")];
  const unreadable = () => complain(part("trouble"), "That could not be opened. Choose a file from it instead.");

  /** @param {Offer} offer */
  function button(offer) {
    const made = make("button", { type: "button", ariaPressed: "false" }, offer.name);
    made.addEventListener("click", () => {
      for (const other of part("files").children) other.ariaPressed = String(other === made);
      offer.open().then(chosen, unreadable);
    });
    return made;
  }

  /** @param {Offer[]} offers */
  function take(offers) {
    const count = offers.length > MOST_OFFERED ? `over ${MOST_OFFERED}` : offers.length;
    complain(part("trouble"), offers.length ? "" : "There is no file in that.");
    part("several").hidden = offers.length < 2;
    part("which").textContent = `That is ${count} files, and one is analysed at a time. Which first?`;
    part("files").replaceChildren(...offers.slice(0, MOST_OFFERED).map(button));
    if (offers.length === 1) offers[0]?.open().then(chosen, unreadable);
  }

  picker.addEventListener("change", () => {
    if (picker.files?.length) take([...picker.files].map(offerOf));
    picker.value = "";
  });
  // A file dropped beside the target would otherwise replace the page.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    drop.classList.add("over");
  });
  document.addEventListener("dragleave", () => drop.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    drop.classList.remove("over");
    if (event.target instanceof HTMLInputElement && event.target.type === "file") return;
    event.preventDefault();
    if (event.dataTransfer) offersIn(event.dataTransfer).then(take, unreadable);
  });
}
