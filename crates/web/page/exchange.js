// What goes in and out of the page: the clipboard, shared links, and files.

import { Storage } from "./cueframe.js";
import { element, remark } from "./page.js";
import { words } from "./words.js";

/** How long a download may take to begin, in milliseconds. */
const DOWNLOAD_PATIENCE = 60_000;

/**
 * Returns whether the browser allowed it. None does on a page without HTTPS.
 * @param {string} text
 */
async function tryToCopy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
export async function copy(text) {
  if (!(await tryToCopy(text))) prompt(words("copyByHand"), text);
}

/** Returns null if the player cancels. */
export async function paste() {
  try {
    return await navigator.clipboard.readText();
  } catch {
    // The dialog must not open in the midst of the frame that asked.
    await new Promise((resolve) => setTimeout(resolve));
    return prompt(words("pasteByHand"));
  }
}

/**
 * Copies a link, and offers it to a phone's apps.
 * @param {string} url
 */
export async function share(url) {
  if (!(matchMedia("(pointer: coarse)").matches && "share" in navigator)) return copy(url);
  // Both must begin before the touch that allows them has ended.
  const isCopied = tryToCopy(url);
  const isOffered = await navigator.share({ url }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
  if (!isOffered && !(await isCopied)) prompt(words("copyByHand"), url);
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_PATIENCE);
}

export function chooseFiles() {
  element("picker", HTMLInputElement).click();
}

/**
 * A browser allows this only while it is reporting a tap or a key.
 * @param {boolean} byCamera
 */
export function choosePhoto(byCamera) {
  element(byCamera ? "camera" : "gallery", HTMLInputElement).click();
}

/**
 * Opens the files that the player chooses, photographs, pastes or drops on the page.
 * @param {Storage} storage
 * @param {() => void} onOpened
 */
export function watchFiles(storage, onOpened) {
  /** @param {File[]} files */
  async function open(files) {
    /** @param {File} file */
    const read = async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.slice(0, Storage.bytesToPick()).arrayBuffer()),
    });
    const picked = await Promise.all(files.map(read)).catch(console.warn);
    if (!picked) return void remark("notRead");
    for (const { name, bytes } of picked) storage.pick(name, bytes);
    storage.openPicked();
    onOpened();
  }

  for (const id of ["picker", "gallery", "camera"]) {
    const picker = element(id, HTMLInputElement);
    picker.addEventListener("change", () => {
      void open([...(picker.files ?? [])]);
      // Otherwise the same file could not be chosen twice running.
      picker.value = "";
    });
  }
  document.addEventListener("paste", ({ clipboardData }) => {
    if (clipboardData?.files.length) void open([...clipboardData.files]);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open([...(event.dataTransfer?.files ?? [])]);
  });
}
