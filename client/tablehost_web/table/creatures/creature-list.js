/** Every creature in a dense row. For a GM it is the helper that runs a horde without opening a sheet. */
import { component, h, memo } from "../../core/dom.js";
import { plural, t } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { button, chip, empty, iconButton, menuButton, offerButton, toggled } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { badges } from "./conditions.js";
import { adjustField, creatureMenu, creaturesInPlay, healthBar, healthText } from "./creature-parts.js";
import {
  activeIds,
  fighterIds,
  focus,
  highlights,
  openSheet,
  selectedIds,
  targetedIds,
  toggleTarget,
} from "./selection.js";

/**
 * @typedef {object} ListProps What a game adds to the list.
 * @property {Table} table
 * @property {boolean} [inTurnOrder] During a fight, the order of turns replaces the party and the groups.
 * @property {Child} [tools] Buttons above the list.
 * @property {(creature: Creature) => Child} [summary] Beside the name; drawn from the creature alone.
 * @property {(creature: Creature) => Child} [details] For a GM, a row opens in place to show this.
 * @property {(creatures: Creature[]) => Child} [together] For a group or a selection.
 * @property {(creature: Creature) => string[]} [reminders] What other creatures do for this one.
 */

/** A row that opens at the list's edge would show nothing of what it holds. @param {HTMLElement} details */
function bringIntoView(details) {
  const [row, list] = [details.closest("li"), details.closest(".list-scroll")];
  if (!row || !list) return;
  const [opened, frame] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(0, Math.max(0, Math.min(opened.bottom - frame.bottom, opened.top - frame.top)));
}

/** The list follows the turn, unless someone is typing in it. @param {HTMLElement} marker */
function followTurn(marker) {
  const list = marker.closest(".list-scroll");
  const row = list?.querySelector(".creature-row.active");
  if (!list || !row || list.querySelector("input:focus:not(:placeholder-shown)")) return;
  const [acting, frame] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  if (acting.top < frame.top || acting.bottom > frame.bottom)
    list.scrollBy(0, acting.top - frame.top - Math.max(0, frame.height - acting.height) / 3);
}

export const creatureList = component((/** @type {ListProps} */ _) => {
  /** @type {string[]} */
  let expanded = [];
  let everyone = false;

  /** @param {ListProps} props @param {Creature} creature @param {{active: string[], targeted: string[]}} marks */
  function row({ table, summary, details, reminders }, creature, marks) {
    const { id, name } = creature;
    const inPlace = table.isGm && details && creature.kind !== "hero";
    const state = {
      open: inPlace && expanded.includes(id),
      selected: focus.selected.includes(id),
      active: marks.active.includes(id),
      targeted: marks.targeted.includes(id),
    };
    const reminder = (table.isGm && reminders?.(creature).join("\n")) || "";
    const player = creature.kind === "hero" && table.memberName(creature.owner);
    return memo(
      id,
      [
        creature,
        ...Object.values(state),
        table.isGm,
        table.plays,
        reminder,
        player,
        state.open && table.view,
      ],
      () =>
        h(
          "li.creature-row",
          { class: { ...state, unseen: creature.unseen }, "data-health": creature.health, ...highlights(id) },
          h(
            ".row",
            table.isGm
              ? h(
                  "button.pick",
                  {
                    "aria-label": t("Select {name}", { name }),
                    "aria-pressed": state.selected,
                    onclick: () => (focus.selected = toggled(focus.selected, id)),
                  },
                  avatar(creature),
                  icon("check"),
                )
              : avatar(creature),
            h(
              "button.plain.grow",
              {
                "aria-expanded": inPlace ? Boolean(state.open) : null,
                onclick: () => (inPlace ? (expanded = toggled(expanded, id)) : openSheet(id)),
              },
              h(
                "span.row",
                h("strong", name),
                creature.unseen &&
                  h(
                    "span",
                    {
                      role: "img",
                      "aria-label": t("Players cannot see it"),
                      "data-tip": t("Players cannot see it"),
                    },
                    icon("hidden"),
                  ),
                reminder &&
                  h(
                    "span.reminder",
                    { role: "img", "aria-label": reminder, "data-tip": reminder },
                    icon("bolt"),
                  ),
                player && h("small", player),
                creature.known_as &&
                  h(
                    "small",
                    { "data-tip": t("What the players call it") },
                    `“${creature.known_as.replace(/^.* (?=\d+$)/, "… ")}”`,
                  ),
              ),
              h("span.row", healthBar(creature), h("small", healthText(creature)), summary?.(creature)),
              creature.badges.length > 0 && badges(table, creature),
            ),
            table.isGm && adjustField(table, [id], name),
            creature.offers
              .filter((offer) => offer.name === "creature.claim")
              .map((offer) =>
                offerButton(
                  table,
                  { ...offer, label: t("Play") },
                  { small: true, "aria-label": t("Play {name}", { name }) },
                ),
              ),
            table.plays &&
              iconButton("target", t("Target {name}", { name }), () => toggleTarget(table, id), {
                "aria-pressed": state.targeted,
              }),
            table.controls(creature.owner) &&
              menuButton(t("More for {name}", { name }), () => creatureMenu(table, [id])),
          ),
          state.open && h(".row-details.stack", { ref: bringIntoView }, details?.(creature)),
        ),
    );
  }

  return (props) => {
    const { table, tools, together } = props;
    const [all, fighters, selected] = [table.all("creatures"), fighterIds(table), selectedIds(table)];
    const shown =
      everyone || !table.isGm
        ? all
        : creaturesInPlay(table).filter(({ id }) => !fighters.length || fighters.includes(id));
    const marks = { active: activeIds(table), targeted: targetedIds(table) };
    const inOrder = props.inTurnOrder ? fighters : [];
    const groups = (table.view.table.order?.turns ?? [])
      .map((turn) => turn.creatures)
      .filter((ids) => ids.length > 1 && !inOrder.length);
    /** @param {string[]} ids */
    const byIds = (ids) => ids.flatMap((id) => table.view.creatures[id] ?? []);
    /** @param {string} key @param {string} title @param {Creature[]} creatures @param {Child} [more] */
    const section = (key, title, creatures, more) =>
      creatures.length > 0 &&
      h(
        "div",
        { key },
        h(".list-title.row", h("h2.grow", title), more),
        h(
          "ul",
          creatures.map((creature) => row(props, creature, marks)),
        ),
      );
    const single = shown.filter(({ id }) => ![...inOrder, ...groups.flat()].includes(id));
    return h(
      ".creature-list",
      tools && h(".list-tools.row.wrap", tools),
      h(
        ".list-scroll",
        table.isGm && h("span", { key: marks.active.join(), ref: followTurn, hidden: true }),
        !all.length &&
          empty(
            "people",
            table.isGm
              ? t("Nobody is here yet. Add monsters from the library, and invite your players.")
              : t("Nobody is here yet."),
          ),
        section("order", t("Round {number}", { number: table.view.table.combat.round }), byIds(inOrder)),
        section(
          "party",
          t("Party"),
          single.filter(({ kind }) => kind === "hero"),
        ),
        section(
          "others",
          t("Creatures"),
          single.filter(({ kind }) => kind !== "hero"),
        ),
        groups.map((ids) =>
          section(
            ids[0],
            t("Group of {count}", { count: ids.length }),
            byIds(ids),
            byIds(ids).every(({ owner }) => table.controls(owner)) && [
              together?.(byIds(ids)),
              table.isGm &&
                button(
                  t("Split"),
                  () => table.send("combat.group", { creatures: ids.slice(Math.ceil(ids.length / 2)) }),
                  { small: true },
                ),
            ],
          ),
        ),
        (everyone || shown.length < all.length) &&
          h(
            ".list-title",
            chip(
              everyone
                ? t("Showing everyone")
                : fighters.length
                  ? t("Show {count} more, not in the fight", { count: all.length - shown.length })
                  : t("Show {count} more, not in this scene", { count: all.length - shown.length }),
              everyone,
              () => void (everyone = !everyone),
            ),
          ),
      ),
      table.isGm &&
        selected.length > 1 &&
        h(
          ".selection-bar.row.wrap",
          h("strong.grow", plural("{count} creature", "{count} creatures", selected.length)),
          together?.(byIds(selected)),
          adjustField(table, selected, t("the selected creatures")),
          menuButton(t("More for the selected creatures"), () => creatureMenu(table, selected)),
          iconButton("close", t("Clear the selection"), () => (focus.selected = [])),
        ),
    );
  };
});
