/** Ashen Realms: the shell around the world screen. */
import { h, redraw } from "../../core/dom.js";
import { download } from "../../core/files.js";
import { avatar } from "../../ui/avatar.js";
import { button, meter } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";
import { feed } from "../../table/feed.js";
import { noticeArea } from "../../table/notice-area.js";
import { choosePicture } from "../../table/pictures.js";
import { tableButtons } from "../../pages/top-bar.js";
import { contextPanel } from "./context-panel.js";
import { scene } from "./scene.js";
import { ownCharacter, screen } from "./selection.js";

const TICK_MS = 250;
const NOT_YET = { Jagd: "target", Quests: "note", Inventar: "bag", Charakter: "person" };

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
            h(".ar-name", h("strong", own.name), h("small", `Stufe ${own.level}`)),
            h(".ar-life", h("small", `${own.hp} / ${own.max_hp} LP`), meter(own.hp, own.max_hp, "bloodied")),
          )
        : h("p.ar-character.muted", "Du siehst zu."),
    ),
    tableButtons(table),
  );
}

function navigation() {
  return h(
    "nav.ar-nav",
    { "aria-label": "Bereiche" },
    h("button", { "aria-current": "page" }, icon("map"), "Karte"),
    Object.entries(NOT_YET).map(([name, picture]) =>
      h("button", { disabled: true, "aria-label": `${name} (noch nicht verfügbar)` }, icon(picture), name),
    ),
  );
}

/** @param {Table} table */
function footer(table) {
  const live = table.connection.status === "live";
  const newest = table.all("cards").findLast(({ text }) => text);
  return h(
    "footer.ar-footer",
    h("span.dot", { class: { online: live } }),
    h("span", live ? "Verbunden" : "Getrennt"),
    h(
      "span.grow.ar-news",
      { role: "status" },
      newest && [newest.author_name, newest.text].filter(Boolean).join(": "),
    ),
    button("Chat", () => void openDialog("Chat", () => h(".ar-chat", feed({ table }))), {
      icon: "chat",
      small: true,
    }),
  );
}

/** @param {Table} table */
async function choosePortrait(table) {
  const uploaded = await choosePicture(table);
  if (uploaded) await table.send("character.portrait", { picture: uploaded.picture });
}

/** @type {GameClient} */
export default {
  ownBar: true,
  ownNotices: true,
  oneTheme: true,
  imports: "gm",
  draw: (table) =>
    h(".ar-shell", topBar(table), navigation(), scene(table), contextPanel(table), footer(table)),
  start(table) {
    setInterval(() => table.all("characters").some(({ travel }) => travel) && redraw(), TICK_MS);
    let location = ownCharacter(table)?.location;
    table.listen(() => {
      if (location !== ownCharacter(table)?.location) screen.selected = undefined;
      location = ownCharacter(table)?.location;
    });
  },
  menu: (table) => [
    table.plays && { label: "Porträt hochladen", icon: "image", run: () => choosePortrait(table) },
    table.isGm && {
      label: "Welt exportieren",
      icon: "download",
      run: () => download(table, { entity: "world" }),
    },
  ],
};
