/** HeroQuest's table: a pass, the party, and the dice. */
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { workspace } from "../../ui/workspace.js";
import { cardsPane } from "../../table/cards-pane.js";
import { classPicker } from "./creation.js";
import { deathOverlay } from "./death.js";
import { heroCard, monsterDice, watchMonsterRolls } from "./dice.js";
import { watchKills } from "./kills.js";
import { shownHero } from "./pane-parts.js";
import { killBoard, party } from "./party.js";
import { pass } from "./pass.js";

/** @param {Table} table */
function draw(table) {
  const hero = shownHero(table);
  const cards = cardsPane(table, t("Rolls and messages appear here. Roll on your sheet."));
  const dice = () => [table.plays && monsterDice({ table }), cards.draw()];
  return [
    workspace([
      {
        width: "minmax(0, 1fr)",
        panes: [
          {
            id: "pass",
            label: t("Sheet"),
            icon: "person",
            draw: () => h(".hq-desk", { tabindex: 0 }, hero ? pass(table, hero) : classPicker(table)),
          },
        ],
      },
      {
        width: "clamp(270px, 24vw, 360px)",
        panes: [{ id: "party", label: t("Party"), icon: "people", draw: () => party(table) }],
      },
      {
        width: "clamp(270px, 24vw, 360px)",
        panes: [{ ...cards, label: t("Dice"), draw: dice }],
      },
    ]),
    hero && deathOverlay({ key: hero.id, table, hero }),
  ];
}

/** @type {GameClient} */
export default {
  imports: true,
  offline: true,
  translated: true,
  draw,
  start(table) {
    watchKills(table);
    watchMonsterRolls(table);
  },
  screen: party,
  overlay: (table) => h(".panel", killBoard(table)),
  card: (_, card) => (card.creature_name ? heroCard(card) : undefined),
};
