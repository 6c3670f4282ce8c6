/** The TV in the room: the map or the game's board, the newest roll, and what the GM has handed out. */
import { stayAwake } from "../core/awake.js";
import { h, redraw } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/words.js";
import { iconButton } from "../ui/controls.js";
import { openForm } from "../ui/dialogs.js";
import { numberField } from "../ui/fields.js";
import { cardView } from "../table/cards.js";
import { creatureList } from "../table/creatures/creature-list.js";
import { carousel } from "../table/creatures/turn-tracker.js";
import { markup } from "../table/markup.js";
import { banners } from "../table/notice-area.js";
import { battleMap } from "../map/battle-map.js";
import { aimScreen } from "../map/screen-camera.js";
import { messagePage } from "./message.js";
import { storyPanel, watchForStories } from "./screen-story.js";

/** A browser cannot know the screen's size, so it is asked for. */
function askForSize() {
  const form = { inches: recall("screen.inches", 0) || undefined };
  openForm(
    t("Real inches"),
    t("Save"),
    () =>
      numberField(t("The screen's diagonal in inches"), form, "inches", {
        min: 5,
        max: 200,
        step: "any",
        autofocus: true,
        hint: t(
          "A square is then one inch, for miniatures, and only a GM moves the map. Leave it empty to switch that off.",
        ),
      }),
    () => remember("screen.inches", form.inches ?? null),
  );
}

/** @param {Table} table */
function stage(table) {
  const inches = recall("screen.inches", 0);
  const inch = inches ? Math.hypot(screen.width, screen.height) / inches : undefined;
  if (table.view.table.stage?.scene)
    return battleMap({ table, direct: (scene, camera) => aimScreen(table, scene, camera, inch) });
  return table.view.table.order ? creatureList({ table }) : (table.client.screen ?? table.client.draw)(table);
}

/** @param {Json} handout */
function handoutView({ title, body, picture }) {
  return h(
    "section.screen-handout",
    { tabindex: 0, class: { long: JSON.stringify(body).length > 900 } },
    title && h("h2", title),
    picture && h("img.handout", { src: picture, alt: title }),
    h(".prose.passage-text", markup(body)),
  );
}

/** @param {Table} table @param {() => void} signedOut */
export function screenPage(table, signedOut) {
  Object.assign(document.documentElement.dataset, { theme: "dark", screen: "" });
  stayAwake();
  watchForStories(table);
  table.listen(() => table.connection.status === "ended" && signedOut());
  document.addEventListener("fullscreenchange", redraw);
  return () => {
    if (table.connection.status === "ended")
      return messagePage(t("You are no longer at this table, or it was deleted."));
    if (!table.live) return banners(table);
    const story = storyPanel(table);
    if (story)
      return h(
        "main.screen-page",
        h("h1.unseen", table.live.table.info.name),
        h(".screen-stage", stage(table)),
        story,
      );
    const { handout } = table.view.table.screen;
    const roll = table
      .all("cards")
      .findLast((card) => !card.secret && !["passage", "chat"].includes(card.kind));
    const onMap = Boolean(table.view.table.stage?.scene);
    return h(
      "main.screen-page",
      { class: { mapless: !onMap } },
      h("h1.unseen", table.view.table.info.name),
      h(".screen-top", banners(table), table.view.table.order && (table.client.overlay ?? carousel)(table)),
      h(".screen-stage", stage(table)),
      h(".screen-side", handout && handoutView(handout), roll && h(".screen-roll", cardView(table, roll))),
      h(
        ".screen-tools.row",
        onMap && iconButton("ruler", t("Real inches"), askForSize),
        document.fullscreenEnabled &&
          !document.fullscreenElement &&
          iconButton("fit", t("Full screen"), () => document.documentElement.requestFullscreen()),
      ),
    );
  };
}
