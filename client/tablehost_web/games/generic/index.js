/** Any game's table: creatures and sheets on the left, the map in the middle, rolls on the right. */
import { showPane, workspace } from "../../ui/workspace.js";
import { cardsPane } from "../../table/cards-pane.js";
import { effectCard } from "../../table/creatures/effect-card.js";
import {
  carousel,
  turnControls,
  turnMenu,
  watchTurns,
  whoseTurn,
} from "../../table/creatures/turn-tracker.js";
import { notebookPane } from "../../campaign/notes.js";
import { mapPane } from "../../map/map-pane.js";
import { creaturesPane } from "./creatures.js";
import { libraryPane } from "./library.js";
import { sheetPane } from "./sheet.js";

/** @param {Table} table */
function draw(table) {
  const { role } = table.you;
  const list = { id: "creatures", label: "Creatures", icon: "list", draw: () => creaturesPane(table) };
  const sheet = { id: "sheet", label: "Sheet", icon: "person", draw: () => sheetPane(table) };
  const library = { id: "library", label: "Library", icon: "book", draw: () => libraryPane(table) };
  return workspace([
    {
      width: role === "spectator" ? "300px" : "clamp(330px, 27vw, 420px)",
      panes: [
        ...(role === "player" ? [sheet, list] : [list, sheet, role === "gm" && library]),
        notebookPane(table),
      ],
    },
    { width: "minmax(0, 1fr)", panes: [mapPane(table)] },
    {
      width: "clamp(290px, 21vw, 380px)",
      panes: [cardsPane(table, "Rolls appear here. Open a creature and press one of its roll buttons.")],
    },
  ]);
}

/** @type {GameClient} */
export default {
  draw,
  start(table) {
    watchTurns(table);
    if (table.you.role === "spectator") showPane("map");
  },
  bar: (table) => [whoseTurn(table), turnControls(table)],
  menu: turnMenu,
  overlay: (table) => carousel(table),
  card: (table, card) => card.targets && effectCard(table, card),
};
