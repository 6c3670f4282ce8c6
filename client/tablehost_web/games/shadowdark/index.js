/** Shadowdark's table: initiative, the selected combatant, and the roll log. */
import { h } from "../../core/dom.js";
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
import { watchAim } from "./attacking.js";
import { crawlPane, crawlTurn, wanderingCard } from "./crawling.js";
import { detailPane } from "./detail.js";
import { openEncounters } from "./encounters.js";
import { initiativePane } from "./initiative.js";
import { openKeys, watchKeys } from "./keys.js";
import { libraryPane } from "./library.js";
import { rollCard, scoresCard } from "./roll-card.js";
import { toggleLight, torch } from "./torch.js";

/** @type {GameClient} */
export default {
  imports: true,
  rehearsal: { morale: true },
  draw: (table) =>
    workspace([
      {
        width: "clamp(330px, 23vw, 430px)",
        panes: [
          { id: "initiative", label: "Initiative", icon: "list", draw: () => initiativePane(table) },
          crawlPane(table),
          notebookPane(table),
        ],
      },
      {
        width: "minmax(0, 1fr)",
        panes: [
          { id: "sheet", label: "Combatant", icon: "person", draw: () => detailPane(table) },
          (table.isGm || table.view.table.stage.scene) && mapPane(table),
          table.isGm && { id: "library", label: "Library", icon: "book", draw: () => libraryPane(table) },
        ],
      },
      {
        width: "clamp(290px, 20vw, 400px)",
        panes: [cardsPane(table, "Rolls appear here. Pick a combatant, a target and an attack.")],
      },
    ]),
  start(table) {
    watchTurns(table);
    watchAim(table);
    watchKeys(table);
    if (table.you.role === "player") showPane("sheet");
    if (table.you.role === "spectator") showPane("map");
  },
  bar: (table) => [torch({ table }), crawlTurn(table) || [whoseTurn(table), turnControls(table)]],
  toggleLight,
  menu: (table) => [
    ...turnMenu(table),
    table.isGm && { label: "Encounters", icon: "sword", run: () => openEncounters(table) },
    table.plays && { label: "Keyboard shortcuts", icon: "book", run: openKeys },
  ],
  overlay: (table) => h(".row.overlay-top", torch({ table }), carousel(table)),
  card(table, card) {
    if (card.kind === "wandering") return wanderingCard(table, card);
    if (card.kind === "scores") return scoresCard(card);
    return card.targets && (card.kind === "adjust" ? effectCard : rollCard)(table, card);
  },
};
