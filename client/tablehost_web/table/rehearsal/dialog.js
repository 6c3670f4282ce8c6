/** A rehearsal: who fights, and beside that how it tends to go. Every change asks again. */
import { h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { plural, t } from "../../core/words.js";
import { button, empty } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { checkField } from "../../ui/fields.js";
import { chart, rounded, smallPrint, tiles } from "./figures.js";
import { Lineup } from "./lineup.js";
import { openRun } from "./one-run.js";
import { Runs } from "./runs.js";

const RUNS = 200;
const MORE_RUNS = 1000;

/** For a menu, in a game that has rehearsals. @param {Table} table @param {() => Json} who */
export const rehearsalItem = (table, who) =>
  table.isGm &&
  table.client.rehearsal && {
    label: t("Rehearse the fight"),
    icon: "dice",
    run: () => openRehearsal(table, who()),
  };

/** @param {Json} lineup The server's. */
function levelSums({ levels, monsters }) {
  return h(
    ".levels",
    h("small", t("Sum of levels")),
    h(
      "strong",
      t("Monsters {foes}, party {party}", { foes: rounded(levels.foes, 2), party: rounded(levels.party, 2) }),
    ),
    levels.unrated > 0 &&
      h("small", plural("{count} monster has no level.", "{count} monsters have no level.", levels.unrated)),
    monsters.some((/** @type {Json} */ { kind }) => kind === "solo") &&
      h("small", t("A boss's level is meant for a whole party of that level.")),
  );
}

/** @param {Table} table @param {Json} who The monsters to begin with: `{creatures}`, or a room's `{note}`. */
export async function openRehearsal(table, who) {
  const [lineup, runs, summed] = [new Lineup(table), new Runs(), resource()];
  const options = { morale: false, runs: RUNS };
  const args = () => ({ ...lineup.args, ...options });
  let asked = "";
  await lineup.add(who);

  /** @param {number} count */
  function again(count) {
    options.runs = count;
    runs.start(table, args(), false);
  }

  function progress() {
    const [done, wanted] = [runs.figures?.runs ?? 0, options.runs];
    const counts = { done: rounded(done), wanted: rounded(wanted) };
    if (runs.running)
      return [
        h("progress.grow", { max: wanted, value: done, "aria-label": t("Rehearsing") }),
        h("small", t("{done} of {wanted} runs", counts)),
        button(t("Cancel"), () => runs.cancel(), { key: "cancel", small: true }),
      ];
    const short = runs.figures?.done
      ? t("Time was up after {done} runs.", counts)
      : t("Stopped after {done} runs.", counts);
    return [
      h("small.grow", { role: "status" }, !runs.error && (done < wanted ? short : t("{done} runs", counts))),
      runs.figures &&
        button(t("Read one run"), () => openRun(table, args(), runs.figures ?? {}), {
          small: true,
          icon: "book",
        }),
      done === RUNS
        ? button(t("Try {done} runs", { done: rounded(MORE_RUNS) }), () => again(MORE_RUNS), {
            key: "more",
            small: true,
          })
        : button(t("Run again"), () => again(wanted), { key: "again", small: true }),
    ];
  }

  /** While new figures are on their way, the old ones keep their place. */
  function results() {
    const shown = runs.figures ?? (runs.running && runs.before);
    return [
      h(".row.wrap.progress", progress()),
      runs.error && h("p.notice.danger", { role: "alert" }, runs.error),
      shown &&
        h(
          ".stack",
          { class: { outdated: !runs.figures }, "aria-hidden": !runs.figures },
          tiles(shown, runs.figures && runs.before),
          chart(shown),
          smallPrint(shown),
        ),
    ];
  }

  function draw() {
    lineup.forgetTheGone();
    const fight = lineup.args;
    const states = fight.creatures
      .map((id) => table.view.creatures[id])
      .map(({ hp, mana, conditions, gear, actions }) => [hp, mana, conditions, gear, actions?.length]);
    const question = JSON.stringify([fight, states, options.morale]);
    if (question !== asked) {
      [asked, options.runs] = [question, RUNS];
      if (lineup.isEmpty) runs.cancel();
      else runs.start(table, args(), true);
    }
    const { data, error } = summed(question, () => table.query("fight.lineup", fight));
    return h(
      ".rehearsal",
      h(
        ".stack",
        lineup.draw(),
        table.client.rehearsal?.morale && checkField(t("Monsters check morale"), options, "morale"),
        data && !error && !lineup.isEmpty && levelSums(data),
      ),
      h(
        ".stack",
        lineup.isEmpty
          ? empty(
              "dice",
              t("Add monsters, and the server plays that fight many times. The table stays as it is."),
            )
          : results(),
      ),
    );
  }

  openDialog(t("Rehearsal"), draw, { wide: true, onclose: () => runs.cancel() });
}
