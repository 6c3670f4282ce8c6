/** Nimble's table: sheets and lists on the left, the map in the middle, rolls on the right. */
import { findOffer } from "../../ui/controls.js";
import { floatingWindow } from "../../ui/floating-window.js";
import { isNarrow, showPane, workspace } from "../../ui/workspace.js";
import { cardsPane, watchQuestions } from "../../table/cards-pane.js";
import { plainCard } from "../../table/cards.js";
import { effectCard } from "../../table/creatures/effect-card.js";
import { carousel, turnControls, turnMenu, watchTurns } from "../../table/creatures/turn-tracker.js";
import { richText } from "../../table/rich-text.js";
import { notebookPane } from "../../campaign/notes.js";
import { mapPane } from "../../map/map-pane.js";
import { actionCard } from "./action-card.js";
import { openEntry } from "./compendium-entry.js";
import { compendium } from "./compendium-pane.js";
import { actionPips, helper, helperDock } from "./gm-helper.js";
import { sheetPane } from "./sheet.js";

const QUESTIONS = ["card.take", "card.save", "action.use"];
const HIT_DICE = "Each hurt hero spends hit dice. To choose how many, players rest on their own sheets.";

/** @param {Table} table @param {Card} card */
function question(table, card) {
  if (card.author === table.you.member && card.kind !== "moment") return undefined;
  if (card.offers.some(({ name, args }) => QUESTIONS.includes(name) || args.answers)) {
    if (card.creature) return `${card.creature_name}: ${card.title} needs your answer.`;
    return card.kind === "moment" ? `${card.title}.` : `${card.creature_name} strikes!`;
  }
  return findOffer(card, "card.interpose") && `${card.creature_name} hits an ally. You can Interpose.`;
}

/** @param {Table} table */
function draw(table) {
  const role = table.you.role;
  const dock = role === "gm" && !isNarrow() ? helperDock() : "tab";
  /** @type {Pane} */
  const list = {
    id: "creatures",
    label: role === "gm" ? "GM Helper" : "Creatures",
    icon: "list",
    draw: () => helper(table),
  };
  /** @type {Pane} */
  const sheet = { id: "sheet", label: "Sheet", icon: "person", draw: () => sheetPane(table) };
  const library = role !== "spectator" && {
    id: "library",
    label: "Compendium",
    icon: "book",
    draw: () => compendium(table),
  };
  const left =
    role === "player" ? [sheet, list, library] : [dock === "tab" && list, role === "gm" && sheet, library];
  return [
    workspace([
      {
        width: role === "spectator" ? "290px" : "clamp(340px, 27vw, 440px)",
        panes: role === "spectator" ? [list, sheet] : [...left, notebookPane(table)],
      },
      { width: "minmax(0, 1fr)", panes: [mapPane(table, { summary: actionPips })] },
      { width: "340px", panes: [dock === "column" && list] },
      {
        width: "clamp(290px, 21vw, 380px)",
        panes: [cardsPane(table, "Rolls appear here. Open a creature and pick an action.")],
      },
    ]),
    dock === "floating" && floatingWindow({ title: list.label, content: list.draw() }),
  ];
}

/** @param {Table} table @param {Card} card */
function cardBody(table, card) {
  if (card.kind === "table") return [plainCard(table, card), richText(table, card.description)];
  if (card.kind === "rest" && !card.total && !card.dice?.length)
    return plainCard(table, { ...card, total: undefined });
  return card.targets && (card.kind === "adjust" ? effectCard : actionCard)(table, card);
}

/** @type {GameClient} */
export default {
  imports: true,
  rehearsal: {},
  draw,
  start(table) {
    watchTurns(table);
    watchQuestions(table, (card) => question(table, card));
    if (table.you.role === "spectator") showPane("map");
  },
  bar: turnControls,
  menu: turnMenu,
  overlay: (table) => carousel(table, actionPips),
  openEntry,
  party: {
    rests: [
      ["breath", "Catch Breath", HIT_DICE],
      ["camp", "Make Camp", HIT_DICE],
      ["safe", "Safe Rest"],
    ],
    xp: false,
  },
  card: cardBody,
};
