/**
 * Uploaded art inside a game's JSON file, under `pictures`, as data URLs by id.
 * Pictures enter a table by upload alone, so the page packs and unpacks them.
 */
import { Refusal } from "../core/feedback.js";
import { downloadName, saveFile } from "../core/files.js";
import { request } from "../core/http.js";

const PICTURE_ID = /^[0-9a-f]{32}$/;
const PAUSE_MS = 1000;

/** @param {string} url @returns {Promise<unknown>} */
async function asDataUrl(url) {
  const reader = new FileReader();
  reader.readAsDataURL(await (await request(url)).blob());
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

/** @param {File} file @returns {Promise<Json | undefined>} Undefined for a zip, or anything else that is not JSON. */
async function readJson(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
  const decoded = () => {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      return new TextDecoder("windows-1252").decode(bytes);
    }
  };
  try {
    return JSON.parse(decoded());
  } catch {
    return undefined;
  }
}

/** @param {Table} table @param {unknown} dataUrl @returns {Promise<string | undefined>} Its id here, unless it is no picture. */
async function uploadDataUrl(table, dataUrl) {
  try {
    const bytes = Uint8Array.from(atob(String(dataUrl).split(",")[1]), (letter) => letter.charCodeAt(0));
    return (await table.post("pictures", new Blob([bytes]))).picture;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "bad_file") return undefined;
    if (error.code !== "rate_limited") throw error;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    return uploadDataUrl(table, dataUrl);
  }
}

/** Saves an entity's file with the pictures that it names. @param {Table} table @param {string} entity @param {(string | null)[]} ids */
export async function downloadWithPictures(table, entity, ids) {
  const response = await table.request("export", { params: { entity } });
  /** @type {Json} */
  const pictures = {};
  for (const id of ids) if (id && PICTURE_ID.test(id)) pictures[id] ??= await asDataUrl(`/pictures/${id}`);
  const packed = Object.keys(pictures).length > 0 && { table: table.id, pictures };
  const text = `${JSON.stringify({ ...(await response.json()), ...packed }, null, 2)}\n`;
  saveFile(downloadName(response), new Blob([text], { type: "application/json" }));
}

/** Uploads a file's pictures, and returns the file with their ids at this table. @param {Table} table @param {File} file */
export async function withPicturesUploaded(table, file) {
  const { pictures, ...content } = (await readJson(file)) ?? {};
  if (!pictures) return file;
  let text = JSON.stringify(content);
  // The table that wrote the file still has them.
  for (const id of content.table === table.id ? [] : Object.keys(pictures))
    if (PICTURE_ID.test(id) && text.includes(id))
      text = text.replaceAll(id, (await uploadDataUrl(table, pictures[id])) ?? id);
  return new File([text], file.name);
}
