/** The bar above every game, and the table's menu. */
import { h } from "../core/dom.js";
import { download } from "../core/files.js";
import { asset } from "../core/http.js";
import { installItem } from "../core/install.js";
import { isDark, toggleTheme } from "../core/theme.js";
import { t } from "../core/words.js";
import { button, iconButton, menuButton } from "../ui/controls.js";
import { languageItem } from "../ui/language-switch.js";
import { openHistory } from "../table/history.js";
import { openImport } from "../table/importer.js";
import { inviteTo } from "../table/invites.js";
import { openMembers, openPersonalLink } from "../table/members.js";
import { openNights } from "../table/nights.js";
import { noticeArea } from "../table/notice-area.js";
import { openSettings } from "../table/settings.js";
import { screenMenu } from "../map/screen-camera.js";
import { openNotes } from "../campaign/notes.js";
import { openParty, partyLabel } from "../campaign/party.js";

/** @param {Table} table */
export function topBar(table) {
  return h(
    "header.top-bar",
    { class: { crowded: table.client.bar } },
    h("a.brand", { href: "/", "aria-label": t("Home") }, h("img", { src: asset("icon.svg"), alt: "" })),
    noticeArea(
      table,
      h("h1", table.view.table.info.name),
      table.you.role !== "player" && h("span.tag", table.you.role === "gm" ? t("GM") : t("Watching")),
    ),
    table.client.bar?.(table),
    tableButtons(table),
  );
}

/** Invites, people, notes and the menu. @param {Table} table */
export function tableButtons(table) {
  const { online, spectators } = table.presence;
  const here = Math.max(1, online.length + spectators); // Presence follows the snapshot by a moment.
  return h(
    ".table-buttons",
    table.isGm &&
      button(t("Invite"), () => inviteTo(table), {
        icon: "qr",
        class: { roomy: true },
      }),
    button(here, () => openMembers(table), {
      icon: "people",
      class: { plain: true, roomy: true },
      "aria-label": t("People: {count} here", { count: here }),
    }),
    table.plays &&
      table.view.stash &&
      iconButton("coins", partyLabel(table), () => openParty(table), {
        class: { roomy: table.isGm || table.view.table.combat?.round > 0 },
      }),
    table.plays &&
      iconButton("note", t("Notes and handouts"), () => openNotes(table), { class: { roomy: true } }),
    menuButton(
      t("Table menu"),
      () => [
        ...(table.client.menu?.(table) ?? []),
        ...screenMenu(table),
        table.isGm && {
          label: t("Invite"),
          icon: "qr",
          run: () => inviteTo(table),
        },
        { label: t("People"), icon: "people", run: () => openMembers(table) },
        table.plays && { label: t("Notes and handouts"), icon: "note", run: () => openNotes(table) },
        table.view.stash && { label: partyLabel(table), icon: "coins", run: () => openParty(table) },
        { label: t("The story so far"), icon: "book", run: () => openNights(table) },
        { label: t("History and replay"), icon: "clock", run: () => openHistory(table) },
        table.mayImport && { label: t("Import files"), icon: "upload", run: () => openImport(table) },
        table.isGm && { label: t("Export the whole table"), icon: "download", run: () => download(table) },
        table.isGm && { label: t("Settings"), icon: "settings", run: () => openSettings(table) },
        {
          label: t("Use another device"),
          icon: "link",
          run: () => openPersonalLink(table, table.you.member),
        },
        !table.client.oneTheme && {
          label: isDark() ? t("Light theme") : t("Dark theme"),
          icon: isDark() ? "sun" : "moon",
          run: toggleTheme,
        },
        languageItem(table.about),
        installItem(),
        { label: t("Home"), icon: "home", run: () => location.assign("/") },
      ],
      "menu",
    ),
  );
}
