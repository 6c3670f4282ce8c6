/** The cards of one of a rehearsal's runs. */
import { h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { t, wordedView } from "../../core/words.js";
import { loaded, segmented } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { cardView } from "../cards.js";

/** @param {Table} table @param {Json} args The rehearsal's. @param {Json} figures */
export function openRun(table, args, { seed, examples }) {
  const read = resource();
  let which = "typical";
  // As in a replay, nothing can be pressed.
  const onlooker = Object.assign(Object.create(table), { past: { view: table.view, time: Infinity } });
  async function load() {
    const run = await table.query("fight.rehearse", { ...args, seed, run: examples[which] });
    wordedView({ cards: run.cards });
    const is = (/** @type {Card} */ { kind }) => kind === "initiative";
    const initiative = run.cards
      .filter(is)
      .sort((/** @type {Json} */ a, /** @type {Json} */ b) => b.total - a.total)
      .map((/** @type {Json} */ { words, total }) => `${words.title.values.name} ${total}`);
    return { ...run, initiative, cards: run.cards.filter((/** @type {Card} */ card) => !is(card)) };
  }
  openDialog(t("One run"), () => [
    segmented(
      t("Which run"),
      [
        ["best", t("The best")],
        ["typical", t("A typical one")],
        ["worst", t("The worst")],
      ],
      which,
      (picked) => void (which = picked),
    ),
    loaded(read(which, load), ({ ending, rounds, initiative, cards }) => [
      h(
        "p.ending",
        ending === "won"
          ? t("The party wins in round {round}.", { round: rounds })
          : ending === "lost"
            ? t("The party falls in round {round}.", { round: rounds })
            : t("Nobody has won by round {round}.", { round: rounds }),
      ),
      h("p.muted", `${t("Initiative")}: ${initiative.join(", ")}`),
      h(
        ".stack.run-cards",
        cards.flatMap((/** @type {Card} */ card, /** @type {number} */ at) => [
          card.round !== cards[at - 1]?.round &&
            h("h3", { key: card.round }, t("Round {number}", { number: card.round })),
          cardView(onlooker, card),
        ]),
      ),
    ]),
  ]);
}
