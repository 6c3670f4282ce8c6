/** A hero's file with its art. Pictures enter a table by upload alone, so the page packs and unpacks them. */
import { downloadName, saveFile } from "../../core/files.js";

const SLOTS = ["portrait", "token"];

/** @param {string} url @returns {Promise<unknown>} */
async function asDataUrl(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error("The hero's pictures could not be fetched. Try again.");
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

/** @param {Table} table @param {Creature} hero */
export async function exportHero(table, hero) {
  const response = await table.request("export", { params: { entity: hero.id } });
  const { art = {}, ...saved } = await response.json();
  for (const slot of Object.keys(art)) art[slot] = await asDataUrl(art[slot]);
  const text = `${JSON.stringify({ ...saved, art }, null, 2)}\n`;
  saveFile(downloadName(response), new Blob([text], { type: "application/json" }));
}

/** @param {File} file @returns {Promise<Json | undefined>} Undefined for a zip, or anything else that is not JSON. */
async function readJson(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
  try {
    return JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch {
    return undefined;
  }
}

/** Uploads the art in the files of the heroes that were imported. @param {Table} table @param {File[]} files @param {Entry[]} imported */
export async function restoreArt(table, files, imported) {
  const heroes = imported.filter(({ kind }) => kind === "hero");
  const warnings = [];
  for (const file of heroes.length ? files : []) {
    const saved = await readJson(file);
    const place = heroes.findIndex(({ name }) => name === String(saved?.block?.name).normalize().trim());
    if (place < 0) continue;
    const [hero] = heroes.splice(place, 1);
    for (const slot of SLOTS) {
      const [, data] = /^data:[^,]*;base64,(.*)/s.exec(saved?.art?.[slot]) ?? [];
      if (data === undefined) continue;
      try {
        const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
        const { picture } = await table.post("pictures", new Blob([bytes]));
        await table.send("creature.edit", { creature: hero.id, set: { [slot]: picture } });
      } catch {
        warnings.push(`${hero.name}: the ${slot} could not be read. Upload it under Portrait and token.`);
      }
    }
  }
  return warnings;
}
