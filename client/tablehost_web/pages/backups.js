/** The host's daily backups, and bringing a table back from one. */
import { h } from "../core/dom.js";
import { api } from "../core/http.js";
import { resource } from "../core/resource.js";
import { t } from "../core/words.js";
import { button, empty, loaded } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { field, select } from "../ui/fields.js";

/** @typedef {{id: string, game: string, name: string}} Saved */
/** @typedef {{day: string, tables: Saved[] | null}} Backup */

/** @param {string} day */
const dayName = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, { dateStyle: "full" });

/** @param {About} about @param {string} secret @param {(restored: Json, name: string) => unknown} enter */
export function openBackups(about, secret, enter) {
  const listing = resource();
  let chosen = "";

  /** @param {string} day @param {Saved} table */
  function row(day, { id, game, name }) {
    const request = { secret, body: { day, table: id }, params: { as: "gm", mark: t("restored") } };
    return h(
      "li.table-row",
      { key: id },
      h(
        ".grow.saved-table",
        h("strong", name),
        h("small", about.games.find((one) => one.name === game)?.title ?? game),
      ),
      button(t("Restore"), async () => enter(await api("/api/backups/restore", request), name), {
        icon: "undo",
        "aria-label": t("Restore {name}", { name }),
      }),
    );
  }

  /** @param {Backup[]} backups */
  function days(backups) {
    const { day, tables } = backups.find((one) => one.day === chosen) ?? backups[0];
    const options = backups.map((one) => /** @type {[string, string]} */ ([one.day, dayName(one.day)]));
    return [
      h("p", t("A table comes back as a copy. The one you have now stays as it is.")),
      field(
        t("Day"),
        select(options, day, (picked) => void (chosen = picked), { "aria-label": t("Day") }),
      ),
      tables
        ? h(
            "ul.stack",
            tables.map((table) => row(day, table)),
          )
        : h("p.notice.danger", t("This backup is damaged. Choose another day.")),
    ];
  }

  /** @param {Json} listed */
  const draw = ({ folder, failure, backups }) =>
    folder
      ? [
          failure && h("p.notice.danger", t("Today's backup failed: {cause}.", { cause: failure })),
          backups.length
            ? days(backups)
            : empty("clock", t("No backup yet. The first is made within ten minutes of your first table.")),
          h(
            "p.muted.program-output",
            t("Tablehost saves every table once on each day that it runs, and keeps the last seven in:"),
            " ",
            h("code", folder),
          ),
        ]
      : h("p", t("A server on Redis makes no daily backups."));

  openDialog(t("Backups"), () =>
    loaded(
      listing(0, () => api("/api/backups", { secret })),
      draw,
    ),
  );
}
