/** The frame around every game: the top bar, banners, and dropped files. */
import { h } from "../core/dom.js";
import { makeInstallable } from "../core/install.js";
import { resume } from "../core/offline.js";
import { sendOwed } from "../core/outbox.js";
import { forgetSeat, takeSeat } from "../core/storage.js";
import { Table } from "../core/table.js";
import { t } from "../core/words.js";
import { closeDialogs } from "../ui/dialogs.js";
import { keepTab } from "../ui/workspace.js";
import { dropZone } from "../table/importer.js";
import { banners } from "../table/notice-area.js";
import { replayBar } from "../table/replay.js";
import { greetOnReturn } from "../table/story.js";
import { watchHandouts } from "../campaign/notes.js";
import { linkField, messagePage, smallPage } from "./message.js";
import { topBar } from "./top-bar.js";

export { loadGame } from "./loading.js";

const SIGNED_OUT = 4401;

/** @typedef {{info: GameInfo, client: GameClient}} LoadedGame */

/** @param {string} token @param {About} about @param {LoadedGame} game */
export function openTable(token, about, { info, client }) {
  const table = new Table(token, about, info, client);
  function startOnceShown() {
    if (!table.live) return;
    stop();
    client.start?.(table);
    keepTab(table.you.member);
  }
  const stop = table.listen(startOnceShown);
  table.connection.brief = !client.offline;
  if (client.offline) resume(table);
  sendOwed(table.connection);
  startOnceShown();
  table.connection.open();
  return table;
}

/** @param {Table} table */
export function tablePage(table) {
  watchHandouts(table);
  greetOnReturn(table);
  if (table.client.offline) makeInstallable(table);
  table.listen((frame) => {
    if (frame.code === SIGNED_OUT) forgetSeat(table.token);
    if (table.connection.status === "ended") closeDialogs();
    if (frame.type !== "snapshot" && !frame.changes?.table?.info) return;
    const tableName = table.view.table.info.name;
    document.title = `${tableName} · Tablehost`;
    takeSeat({
      table: table.id,
      token: table.token,
      game: table.game.name,
      tableName,
      name: table.memberName(table.you.member) ?? t("Watching"),
      role: table.you.role,
    });
  });
  return () => {
    const { status, trouble } = table.connection;
    if (status === "ended")
      return messagePage(t(trouble) || t("You are no longer at this table, or it was deleted."));
    if (!table.live)
      return smallPage(
        h("h1", { role: "status" }, t("Connecting…")),
        status === "lost" && [
          h("p.muted", trouble || t("The server does not answer yet. This page keeps trying.")),
          linkField(),
        ],
      );
    return h(
      ".table-page",
      table.client.ownBar ? !table.client.ownNotices && banners(table) : topBar(table),
      replayBar(table),
      h(
        "main.table-main",
        { lang: table.client.translated ? null : table.game.language },
        table.client.draw(table),
      ),
      table.mayImport && dropZone({ table }),
    );
  };
}
