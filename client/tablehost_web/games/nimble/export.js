/** Saving a hero, a monster or homebrew as a file, with its art. */
import { downloadWithPictures } from "../../components/packed-pictures.js";

/** Only the file names every picture: a form's token is not in view until the form is taken. @param {Table} table @param {string} entity */
export async function exportFile(table, entity) {
  const text = await (await table.request("export", { params: { entity } })).text();
  const ids = [...text.matchAll(/"(?:portrait|token)": "(\w+)"/g)].map(([, id]) => id);
  await downloadWithPictures(table, entity, ids);
}
