// This finds the files in a paste or a drop. A browser would leave the page to show a dropped file, so every page takes drops.

import { isField } from "./keys.js";

/** @typedef {{file: File, isFolder: boolean, isPasted?: boolean}} Incoming */

/** A form sets this, to be given the files. */
export const incoming = {
  /** @type {((files: Incoming[]) => void) | undefined} */
  take: undefined,
};

/**
 * @param {DataTransfer | null} transfer
 * @returns {Incoming[]}
 */
function filesIn(transfer) {
  return [...(transfer?.items ?? [])].flatMap((item) => {
    const file = item.getAsFile();
    return file ? [{ file, isFolder: item.webkitGetAsEntry()?.isDirectory ?? false }] : [];
  });
}

/**
 * Reports whether a paste's text is more than the names of its files, which a file manager adds.
 * A spreadsheet or a word processor adds a picture of the text, and there the text is what was meant.
 * @param {string} text
 * @param {Incoming[]} files
 * @returns {boolean}
 */
function isOwnText(text, files) {
  const names = files.flatMap(({ file }) => [file.name, encodeURI(file.name)]);
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  return lines.some((line) => !names.includes(line.trim().split(/[/\\]/).at(-1) ?? ""));
}

/**
 * @param {ClipboardEvent} event
 * @returns {void}
 */
function takePaste(event) {
  const files = filesIn(event.clipboardData);
  if (!incoming.take || files.length === 0 || isOwnText(event.clipboardData?.getData("text") ?? "", files)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  incoming.take(files.map((each) => ({ ...each, isPasted: true })));
}

/**
 * Only text that is dropped into a field is left to the browser.
 * @param {DragEvent} event
 * @returns {void}
 */
function takeDrag(event) {
  const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
  if (hasFiles || !isField(event.target)) event.preventDefault();
  document.body.classList.toggle("dropping", hasFiles && event.type === "dragover");
  if (hasFiles && event.type === "drop") incoming.take?.(filesIn(event.dataTransfer));
}

// This is added before any listener of a form, and so hears each paste first.
addEventListener("paste", takePaste, true);
addEventListener("dragover", takeDrag);
addEventListener("drop", takeDrag);
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
