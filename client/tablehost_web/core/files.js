/** Getting files from a person, and handing files and text to them. */
import { Refusal, toast, topLayer } from "./feedback.js";
import { t } from "./words.js";

/** Opens the file chooser. Empty if it is cancelled. @param {{accept?: string, multiple?: boolean, webkitdirectory?: boolean}} options @returns {Promise<File[]>} */
export function chooseFiles(options = {}) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, ...options });
  // On iOS an input that is not in the document may never report the choice.
  document.querySelector("body > input[type=file]")?.remove();
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Every file of a drop, with folders opened. @param {DataTransfer} dropped @returns {Promise<File[]>} */
export async function droppedFiles(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length ? (await Promise.all(entries.map(filesUnder))).flat() : [...dropped.files];
}

/** @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** @param {string} name @param {Blob} blob */
export function saveFile(name, blob) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves an entity as its game's file, or without one the whole table. @param {Table} table @param {Json} params */
export async function download(table, params = {}) {
  const response = await table.request("export", { params });
  const name = response.headers.get("content-disposition")?.split("''")[1] ?? "export";
  saveFile(decodeURIComponent(name), await response.blob());
}

/** The clipboard API is withheld over plain HTTP, where the old way still works. @param {string} text */
export async function copyText(text) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else {
    // Older Safari copies only what is selected.
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    const before = /** @type {HTMLElement | null} */ (document.activeElement);
    area.style.cssText = "position: fixed; top: 0; opacity: 0";
    topLayer().append(area);
    area.select();
    area.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    area.remove();
    before?.focus();
    if (!copied)
      throw new Refusal("not_copied", t("This browser would not copy it. Select it and copy by hand."));
  }
  toast(t("Copied."));
}
