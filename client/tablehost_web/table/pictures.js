import { chooseFiles } from "../core/files.js";

const PICTURE_TYPES = "image/png,image/jpeg,image/webp,image/gif,image/avif";

/**
 * Asks for a picture and uploads it. Undefined if the person cancels.
 * @param {Table} table @returns {Promise<{picture: string, url: string, width: number, height: number} | undefined>}
 */
export async function choosePicture(table) {
  const [file] = await chooseFiles({ accept: PICTURE_TYPES });
  return file && table.post("pictures", file);
}
