/** "I have played here before": asking for one's seat back, and waiting for a GM's word. */
import { component, h, redraw } from "../core/dom.js";
import { api } from "../core/http.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/words.js";
import { button } from "../ui/controls.js";
import { chosen } from "../ui/questions.js";

const ASK_MS = 1500;

/** @typedef {{id: string, name: string, role: string}} Claimable */
/** @typedef {Claimable & {token: string, code: string}} Waiting */

/** A knock outlives a reload: a phone may drop the page while its owner messages the GM. @param {string} table */
export const waitingAt = (table) => recall(`knock.${table}`, /** @type {Waiting | null} */ (null));

/** @param {string} table @param {string} invite @param {Claimable} seat */
export async function knockAs(table, invite, seat) {
  const made = await api(`/api/tables/${table}/knock`, { body: { invite, member: seat.id } });
  remember(`knock.${table}`, { ...seat, ...made });
}

/** Whoever types the name of a seat has most likely lost it, and would come in without their hero. @param {Claimable} seat */
export const isBack = (seat) =>
  chosen(t("Have you played here before?"), t("{name} already has a seat at this table.", seat), [
    [false, t("I am someone else")],
    [true, t("That is me")],
  ]);

export const returning = component(
  /** @param {{table: string, invite: string, seats: Claimable[], enter: (seat: Waiting) => unknown, back: () => void}} props */
  ({ table, invite, seats, enter, back }, onRemove) => {
    let refused = false;
    let timer = 0;
    const forget = () => remember(`knock.${table}`, null);

    async function listen() {
      const waiting = waitingAt(table);
      if (!waiting) return;
      const { state } = await api(`/api/tables/${table}/knock`, { secret: waiting.token }).catch(
        (refusal) => ({
          state: refusal.code === "not_found" ? "refused" : "waiting",
        }),
      );
      if (waitingAt(table)?.token !== waiting.token) return;
      if (state === "waiting") timer = setTimeout(listen, ASK_MS);
      else forget();
      refused = state === "refused";
      if (state === "admitted") await enter(waiting);
      redraw();
    }

    /** @param {Claimable} seat */
    async function knock(seat) {
      await knockAs(table, invite, seat);
      await listen();
    }

    function leave() {
      const waiting = waitingAt(table);
      // If this does not get through, the request ends by itself within the hour.
      if (waiting)
        api(`/api/tables/${table}/knock`, { secret: waiting.token, method: "DELETE" }).catch(() => {});
      forget();
      back();
    }

    listen();
    onRemove(() => clearTimeout(timer));
    return () => {
      const waiting = waitingAt(table);
      return h(
        ".stack",
        waiting
          ? [
              h("p", { role: "status" }, t("Waiting for a GM to let you in as {name}.", waiting)),
              h("p.knock-code", h("small", t("The GM sees this number too")), waiting.code),
            ]
          : [
              refused &&
                h(
                  "p.notice.danger",
                  { role: "alert" },
                  t("You were not let in. Ask the GM, then try again."),
                ),
              h("p.muted", t("Pick your name. You get your seat back as you left it.")),
              h(
                ".row.wrap",
                seats.map((seat) => button(seat.name, () => knock(seat), { key: seat.id, icon: "person" })),
              ),
            ],
        button(t("Back"), leave),
      );
    };
  },
);
