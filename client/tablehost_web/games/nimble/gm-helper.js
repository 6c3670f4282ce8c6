/** Nimble's part of the creature list: actions in place, batch attacks and synergy reminders. */
import { h } from "../../core/dom.js";
import { recall, remember } from "../../core/storage.js";
import { button, menuButton, pips } from "../../ui/controls.js";
import { isNarrow, showPane } from "../../ui/workspace.js";
import { creatureList } from "../../table/creatures/creature-list.js";
import { monstersAtHand } from "../../table/creatures/creature-parts.js";
import { focus, openSheet } from "../../table/creatures/selection.js";
import { openRehearsal } from "../../table/rehearsal/dialog.js";
import { openBatch } from "./activation.js";
import { openCreation } from "./creation.js";
import { featureList, featuresOf } from "./features.js";
import { newMonster } from "./monster-form.js";

const DOCKS = { tab: "Dock as a tab", column: "Dock beside the rolls", floating: "Float over the map" };

/** With less room, a fourth column would leave a sliver of the map. */
const WIDE = matchMedia("(min-width: 1600px)");

/** @param {string} dock */
const fits = (dock) => dock !== "column" || WIDE.matches;

export const helperDock = () => [recall("nimble.dock", "tab")].find(fits) ?? "tab";

/** @param {Creature} creature */
export const actionPips = (creature) =>
  creature.pips && creature.kind === "hero" && pips("Actions", creature.pips.left, creature.pips.max);

/** @param {Table} table */
export function helper(table) {
  return creatureList({
    table,
    tools: table.isGm && [
      button("Add monsters", () => showPane("library"), { icon: "plus", small: true }),
      button("Rehearse", () => openRehearsal(table, monstersAtHand(table)), { icon: "dice", small: true }),
      h(".grow"),
      menuButton("Helper options", () => [
        { label: "Create a monster", icon: "skull", run: () => newMonster(table) },
        { label: "Create a hero", icon: "person", run: () => openCreation(table) },
        {
          label: "Select all monsters",
          icon: "check",
          run: () =>
            (focus.selected = table
              .all("creatures")
              .filter(({ kind }) => kind !== "hero")
              .map(({ id }) => id)),
        },
        ...Object.entries(DOCKS).map(
          ([dock, label]) =>
            !isNarrow() &&
            fits(dock) &&
            dock !== helperDock() && { label, icon: "dock", run: () => remember("nimble.dock", dock) },
        ),
      ]),
    ],
    summary: ({ pips: actions, last_stand: last, hp }) => [
      last &&
        h(
          "small.last-stand",
          { class: { reached: hp === 0 }, "data-tip": `Last Stand: ${last.left} of ${last.max} HP` },
          `+${last.left}`,
        ),
      actions && pips("Actions", actions.left, actions.max),
    ],
    reminders: ({ synergies = [] }) =>
      synergies.map((/** @type {Json} */ { name, source_name, text }) => `${name} (${source_name}): ${text}`),
    details: (creature) => [
      h(
        ".row",
        h(
          "small.grow",
          `${creature.caption} · ${creature.armor === "none" ? "no" : creature.armor} armor · speed ${creature.speed}`,
        ),
        button("Sheet", () => openSheet(creature.id), { small: true }),
      ),
      featureList(table, creature, featuresOf(table, creature)),
    ],
    together(creatures) {
      const standing = creatures.filter(({ health }) => health !== "down");
      return (
        standing.length > 1 &&
        creatures.every(({ kind }) => kind === "minion") &&
        button("Attack as one", () => openBatch(table, standing), { small: true, icon: "sword" })
      );
    },
  });
}
