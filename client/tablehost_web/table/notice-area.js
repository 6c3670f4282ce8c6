/** The room that a page keeps for banners and toasts, so that they move no control and cover none. */
import { h } from "../core/dom.js";
import { waitingTaps } from "../core/offline.js";
import { lateRefusals, takeRefusals } from "../core/outbox.js";
import { t } from "../core/words.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";

/** `content` shows while there is no notice, and must hold no control. @param {Table} table @param {Child[]} content */
export const noticeArea = (table, ...content) => h(".notice-area", content, banners(table));

/** There is room for two, and a third waits. @param {Table} table */
export const banners = (table) =>
  h(".banners", { role: "status" }, eachBanner(table).filter(Boolean).slice(0, 2));

/** @param {Table} table */
function eachBanner(table) {
  const { connection, outdated } = table;
  const waiting = waitingTaps();
  return [
    connection.status === "connecting" && h(".banner", t("Connecting…")),
    connection.status === "lost"
      ? h(".banner.warning", t("Connection lost. Reconnecting… What you do now is sent once it is back."))
      : connection.trouble && h(".banner.warning", connection.trouble),
    waiting.length > 0 &&
      h(
        ".banner.waiting",
        h("strong", t("Waiting to be sent: {count}", { count: waiting.length })),
        [...new Set(waiting.map(({ label }) => label))].slice(-3).join(" · "),
      ),
    lateRefusals.length > 0 &&
      h(
        ".banner.warning",
        t("Not applied: {count}", { count: lateRefusals.length }),
        button(t("Read"), readRefusals),
      ),
    connection.status === "live" && knockBanner(table),
    outdated &&
      h(
        ".banner",
        t("Tablehost was updated."),
        button(t("Reload"), () => location.reload()),
      ),
  ];
}

function readRefusals() {
  const lines = takeRefusals().map(({ label, reason }) => h("li", h("strong", label), " – ", reason));
  openDialog(t("Not applied"), () => h("ul.bullets", lines));
}

/** Those who wait to be let in, one at a time. @param {Table} table */
function knockBanner(table) {
  const knock = Object.values(table.live?.knocks ?? {}).find(({ expires }) => expires > table.now());
  if (!knock || !table.isGm) return null;
  const [admit, refuse] = knock.offers;
  return h(
    ".banner.knock",
    { key: knock.id },
    h(
      "span",
      t("{name} is back (number {code})", { name: table.memberName(knock.member), code: knock.code }),
    ),
    button(admit.label, () => table.accept(admit), { primary: true }),
    iconButton("close", refuse.label, () => table.accept(refuse)),
  );
}
