/** Ashen Realms: the shell around the world screen. */
import { h, redraw } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { download } from "../../core/files.js";
import { t } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { button, meter } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";
import { watchCards } from "../../table/cards-pane.js";
import { feed } from "../../table/feed.js";
import { noticeArea } from "../../table/notice-area.js";
import { choosePicture } from "../../table/pictures.js";
import { tableButtons } from "../../pages/top-bar.js";
import { contextPanel } from "./context-panel.js";
import { scene } from "./scene.js";
import { ownCharacter, screen } from "./selection.js";

const TICK_MS = 250;
const NOT_YET = { target: t("Hunt"), note: t("Quests"), bag: t("Inventory"), person: t("Character") };

/** @param {Table} table */
function topBar(table) {
  const own = ownCharacter(table);
  return h(
    "header.ar-top",
    h("h1", h("a", { href: "/" }, "Ashen Realms")),
    noticeArea(
      table,
      own
        ? h(
            ".ar-character",
            avatar({ name: own.name, kind: "hero", portrait: own.portrait }),
            h(".ar-name", h("strong", own.name), h("small", t("Level {level}", { level: own.level }))),
            h(
              ".ar-life",
              h("small", t("{hp} / {most} HP", { hp: own.hp, most: own.max_hp })),
              meter(own.hp, own.max_hp, "bloodied"),
            ),
          )
        : h("p.ar-character.muted", t("You are watching.")),
    ),
    tableButtons(table),
  );
}

function navigation() {
  return h(
    "nav.ar-nav",
    { "aria-label": t("Sections") },
    h("button", { "aria-current": "page" }, icon("map"), t("Map")),
    Object.entries(NOT_YET).map(([picture, name]) =>
      h(
        "button",
        { disabled: true, "aria-label": t("{name} (not available yet)", { name }) },
        icon(picture),
        name,
      ),
    ),
  );
}

/** @param {Card} card */
const said = (card) => [card.kind !== "notice" && card.author_name, card.text].filter(Boolean).join(": ");

/** @param {Table} table */
function footer(table) {
  const live = table.connection.status === "live";
  const newest = table.all("cards").findLast(({ text }) => text);
  return h(
    "footer.ar-footer",
    h("span.dot", { class: { online: live } }),
    h("span", live ? t("Connected") : t("Disconnected")),
    h("span.grow.ar-news", { role: "status" }, newest && said(newest)),
    button(t("Chat"), () => openChat(table), { icon: "chat", small: true }),
  );
}

/** @param {Table} table */
const openChat = (table) => void openDialog(t("Chat"), () => h(".ar-chat", feed({ table })));

/** On a phone the footer is far down the page. @param {Table} table @param {Card} card */
function passOn(table, card) {
  const below = (document.querySelector(".ar-footer")?.getBoundingClientRect().bottom ?? 0) > innerHeight + 1;
  if (card.text && card.kind !== "notice" && below && !document.querySelector(".ar-chat"))
    toast(said(card), { label: t("Chat"), run: () => openChat(table) });
}

/** @param {Table} table */
async function choosePortrait(table) {
  const uploaded = await choosePicture(table);
  if (uploaded) await table.send("character.portrait", { picture: uploaded.picture });
}

/** @type {GameClient} */
export default {
  translated: true,
  ownBar: true,
  ownNotices: true,
  oneTheme: true,
  imports: "gm",
  draw: (table) =>
    h(".ar-shell", topBar(table), navigation(), scene(table), contextPanel(table), footer(table)),
  screen: (table) => h(".ar-screen", scene(table)),
  start(table) {
    setInterval(() => table.all("characters").some(({ travel }) => travel) && redraw(), TICK_MS);
    watchCards(table, (card) => passOn(table, card));
    let location = ownCharacter(table)?.location;
    table.listen(() => {
      if (location !== ownCharacter(table)?.location) screen.selected = undefined;
      location = ownCharacter(table)?.location;
    });
  },
  menu: (table) => [
    table.plays && { label: t("Upload a portrait"), icon: "image", run: () => choosePortrait(table) },
    table.isGm && {
      label: t("Export the world"),
      icon: "download",
      run: () => download(table, { entity: "world" }),
    },
  ],
};
