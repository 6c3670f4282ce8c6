/** A creature's roll buttons. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { iconButton, segmented } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { facesField, textField, typedFaces } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { isNarrow, showPane } from "../../ui/workspace.js";
import { targetPicker } from "../../table/creatures/creature-parts.js";
import { targetedIds } from "../../table/creatures/selection.js";

/** @type {Record<string, string>} */
const ICONS = { damage: "sword", healing: "heart", none: "dice" };

/** @param {Json} action */
export const diceOf = ({ formula, bonus }) => formula + (bonus ? `${bonus > 0 ? "+" : ""}${bonus}` : "");

/** @param {Table} table @param {Creature} creature @param {Entity} action @param {Json} args */
async function roll(table, creature, action, args) {
  const { card } = await table.send("action.use", { creature: creature.id, action: action.id, ...args });
  // On a phone the rolls are behind another tab.
  if (isNarrow())
    toast(`${action.name}: ${table.view.cards[card].total}`, { label: "Show", run: () => showPane("cards") });
}

/** Healing is for one's own side, and damage for the other. @param {Creature} creature @param {Entity} action @returns {(other: Creature) => boolean} */
const suits = (creature, action) => (other) =>
  ((other.kind === "hero") === (creature.kind === "hero")) === (action.effect === "healing");

/** Those of this person's targets that the roll makes sense for. @param {Table} table @param {Creature} creature @param {Entity} action */
function aimedAt(table, creature, action) {
  if (action.effect === "none") return [];
  return targetedIds(table).filter((id) => {
    const other = table.view.creatures[id];
    return (
      other && suits(creature, action)(other) && (other.health !== "down" || action.effect === "healing")
    );
  });
}

/** @param {Table} table @param {Creature} creature @param {Entity} action */
function openRoll(table, creature, action) {
  const form = { targets: aimedAt(table, creature, action), advantage: 0, modifier: "", faces: "" };
  openForm(
    `${creature.name}: ${action.name}`,
    `Roll ${diceOf(action)}`,
    () => [
      action.effect !== "none" && targetPicker(table, form, suits(creature, action)),
      segmented(
        "Advantage",
        [
          [-1, "Disadvantage"],
          [0, "Normal"],
          [1, "Advantage"],
        ],
        form.advantage,
        (advantage) => void (form.advantage = advantage),
      ),
      h(
        ".form-grid",
        textField("Add to the roll", form, "modifier", { placeholder: "+2 or +1d4" }),
        facesField(table, form),
      ),
    ],
    () => {
      const { faces, ...args } = form;
      return roll(table, creature, action, { ...args, ...typedFaces(faces) });
    },
  );
}

/** One tap rolls, unless the roll needs targets and there are none yet. @param {Table} table @param {Creature} creature */
export function rollButtons(table, creature) {
  const usable = table.controls(creature.owner);
  /** @param {Entity} action */
  function press(action) {
    if (action.effect === "none") return roll(table, creature, action, {});
    const targets = aimedAt(table, creature, action);
    return targets.length ? roll(table, creature, action, { targets }) : openRoll(table, creature, action);
  }
  return (
    Boolean(creature.actions?.length) &&
    h(
      ".features",
      creature.actions?.map((action) => {
        const label = h(
          "span.row",
          icon(ICONS[action.effect]),
          h("strong", action.name),
          h("span.summary", diceOf(action)),
        );
        return h(
          ".feature",
          { key: action.id, class: { usable }, "data-effect": action.effect },
          h(
            ".row",
            usable
              ? [
                  h("button.plain.grow", { onclick: () => press(action) }, label),
                  iconButton("settings", `Options for ${action.name}`, () =>
                    openRoll(table, creature, action),
                  ),
                ]
              : h(".plain.grow", label),
          ),
        );
      }),
    )
  );
}
