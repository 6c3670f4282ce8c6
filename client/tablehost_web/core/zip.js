/** Bundles files, uncompressed, so that a folder is one upload and one event. */

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});
const UTF8_NAMES = 0x800;
const JANUARY_1980 = 0x21;

/** @param {Uint8Array} bytes */
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);

/** A record's fields as 16-bit words; a number in brackets takes two. @param {(number | [number])[]} fields */
const record = (...fields) =>
  new Uint16Array(fields.flatMap((field) => (Array.isArray(field) ? [field[0], field[0] >>> 16] : field)));

/** @param {File[]} files */
export async function zip(files) {
  const contents = [];
  const directory = [];
  let offset = 0;
  for (const file of files) {
    const name = new TextEncoder().encode(file.webkitRelativePath || file.name);
    const data = new Uint8Array(await file.arrayBuffer());
    const shared = record(
      20,
      UTF8_NAMES,
      0,
      0,
      JANUARY_1980,
      [crc32(data)],
      [data.length],
      [data.length],
      name.length,
      0,
    );
    contents.push(record([0x04034b50]), shared, name, data);
    directory.push(record([0x02014b50], 20), shared, record(0, 0, 0, [0], [offset]), name);
    offset += 30 + name.length + data.length;
  }
  const index = new Blob(directory);
  return new Blob([
    ...contents,
    index,
    record([0x06054b50], 0, 0, files.length, files.length, [index.size], [offset], 0),
  ]);
}
