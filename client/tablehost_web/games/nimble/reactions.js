/** The reactions that every hero has, for the sheet. Cards offer them too, at the moment that they apply. */
import { Refusal } from "../../core/feedback.js";
import { button } from "../../ui/controls.js";
import { openMenu } from "../../ui/dialogs.js";
import { showPane } from "../../ui/workspace.js";
import { openActivation } from "./activation.js";

/** @param {Table} table @param {Creature} hero @param {Entity[]} actions */
export function reactionButtons(table, hero, actions) {
  const allies = table.all("creatures").filter(({ id, kind }) => kind === "hero" && id !== hero.id);
  const melee = actions.filter(({ melee: close, set_aside: aside }) => close && !aside);
  /** @param {string} label @param {string} reaction @param {(event: Event, anchor: HTMLElement) => unknown} run */
  const reacting = (label, reaction, run) =>
    button(label, run, {
      small: true,
      "data-tip": hero.reactions?.includes(reaction) ? "Used in this round" : hero.reaction_cost,
    });

  /** @param {string} command @param {string} otherwise */
  async function answer(command, otherwise) {
    const offer = table
      .all("cards")
      .sort((a, b) => b.seq - a.seq)
      .flatMap((card) => card.offers)
      .find(({ name, args }) => name === command && args.creature === hero.id);
    if (!offer) throw new Refusal("not_allowed", otherwise);
    await table.accept(offer);
    showPane("cards");
  }

  return [
    allies.length > 0 &&
      reacting("Help an ally", "help", (_, anchor) =>
        openMenu(
          anchor,
          allies.map(({ id, name }) => ({
            label: name,
            run: () => table.send("reaction.help", { creature: hero.id, ally: id, confirm: true }),
          })),
        ),
      ),
    reacting("Defend yourself", "defend", () =>
      answer(
        "card.defend",
        `No attack is waiting that ${hero.name} can Defend against. It works once a round.`,
      ),
    ),
    allies.length > 0 &&
      reacting("Interpose for an ally", "interpose", () =>
        answer(
          "card.interpose",
          `No attack on a nearby ally is waiting for ${hero.name}. It works once a round.`,
        ),
      ),
    hero.pips &&
      reacting("Opportunity attack", "opportunity", (_, anchor) =>
        openMenu(
          anchor,
          melee.map((action) => ({
            label: action.name,
            run: () => openActivation(table, hero, action, { opportunity: true }),
          })),
        ),
      ),
  ];
}
