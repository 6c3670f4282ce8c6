/** What this browser remembers. Without storage, as in some private windows, it lasts until the page closes. */

/** @typedef {{table: string, token: string, game: string, tableName: string, name: string, role: string, seen: number, deleted?: number}} Seat */

/** @type {Map<string, any>} */
const fallback = new Map();

/** @template T @param {string} key @param {T} otherwise @param {"localStorage" | "sessionStorage"} where @returns {T} */
export function recall(key, otherwise, where = "localStorage") {
  try {
    return fallback.get(key) ?? JSON.parse(window[where].getItem(`tablehost.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Null forgets. @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} where */
export function remember(key, value, where = "localStorage") {
  try {
    if (value === null) window[where].removeItem(`tablehost.${key}`);
    else window[where].setItem(`tablehost.${key}`, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

/** The most recently used first. */
export const seats = () => recall("seats", /** @type {Seat[]} */ ([]));

/** Each tab keeps its own seat, so a GM can try a player's link beside their own page. @param {string} table */
export function seatAt(table) {
  const here = seats().filter((seat) => seat.table === table);
  return here.find((seat) => seat.token === recall(`seat.${table}`, "", "sessionStorage")) ?? here.at(0);
}

/** @param {Omit<Seat, "seen">} seat */
export function takeSeat(seat) {
  remember("seats", [
    { ...seat, seen: Date.now() / 1000 },
    ...seats().filter(({ token }) => token !== seat.token),
  ]);
  remember(`seat.${seat.table}`, seat.token, "sessionStorage");
}

/** Its seats are kept, since the host may bring it back. @param {string} table */
export function noteDeleted(table) {
  const noted = seats().map((seat) =>
    seat.table === table ? { ...seat, deleted: Date.now() / 1000 } : seat,
  );
  remember("seats", noted);
}

/** @param {string} token */
export function forgetSeat(token) {
  for (const kept of ["view", "taps", "greeted"]) remember(`${kept}.${token}`, null);
  remember(
    "seats",
    seats().filter((seat) => seat.token !== token),
  );
}
