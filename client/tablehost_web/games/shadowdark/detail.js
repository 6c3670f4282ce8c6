/** The middle pane: one combatant, with everything it can do a click away. */
import { h } from "../../core/dom.js";
import { download } from "../../core/files.js";
import { counted, humanize, signed } from "../../core/words.js";
import { button, chip, empty, findOffer, iconButton, menuButton, segmented } from "../../ui/controls.js";
import { openMenu } from "../../ui/dialogs.js";
import { checkField, facesField, liveNumber, numberField, textField } from "../../ui/fields.js";
import { rollingOffer } from "../../table/cards.js";
import { openImport } from "../../table/importer.js";
import { badges } from "../../table/creatures/conditions.js";
import { creatureMenu, targetPicker } from "../../table/creatures/creature-parts.js";
import { openedCreature } from "../../table/creatures/selection.js";
import { heroPicker, hitPoints, sheetHeader, tile } from "../../table/creatures/sheet-parts.js";
import { advantageOf, aimOf, areFoes, isDead, living, nextRoll, rollWith, use } from "./attacking.js";
import { levelItems, powers, situational, waiting } from "./character.js";
import { openGuide, rollButtons } from "./creation.js";
import { darkNote } from "./darkness.js";
import { editCombatant, saveAsTemplate } from "./editor.js";
import { belongings } from "./gear.js";
import { actionLine, routine, traits } from "./stat-block.js";

/** @param {Table} table */
export function detailPane(table) {
  const one = openedCreature(table);
  if (!one && table.plays && !table.isGm)
    return heroPicker(
      table,
      () => openGuide(table),
      (pc) => `${pc.max_hp} HP · AC ${pc.armor}`,
      rollButtons(table),
    );
  if (!one)
    return empty(
      "person",
      table.isGm
        ? "Pick a combatant from the initiative list, or start combat. Press ? for the keyboard shortcuts."
        : "Whoever is acting appears here.",
    );
  const mine = table.controls(one.owner);
  const known = one.hp !== undefined;
  return h(
    ".sheet.stack.combatant",
    { key: one.id },
    sheetHeader(table, one, [
      h("span.tag", { "data-side": one.allegiance }, humanize(one.allegiance)),
      mine && menuButton("Sheet menu", () => menu(table, one)),
    ]),
    mine && one.kind === "hero" && waiting(table, one),
    h(".numbers", h(".vitals", hitPoints(table, one)), known && tiles(table, one)),
    one.conditions.includes("dying") &&
      h(
        "p.notice.danger",
        one.death_timer ? `Dying: ${counted(one.death_timer, "round")} left.` : "Dying.",
        " An ally can stabilize them with a DC 15 INT check.",
      ),
    (mine || one.badges.length > 0) && badges(table, one, mine),
    mine && aiming(table, one),
    known && [
      routine(one),
      actions(table, one),
      stats(table, one),
      mine && extras(table, one),
      traits(one),
      one.gear && belongings(table, one),
    ],
  );
}

/** @param {Table} table @param {Creature} one @returns {MenuItems} */
const menu = (table, one) => [
  { label: "Edit", icon: "edit", run: () => editCombatant(table, one) },
  table.isGm &&
    one.kind !== "hero" && {
      label: "Save as a template",
      icon: "book",
      run: () => saveAsTemplate(table, one),
    },
  ...(one.kind === "hero" ? levelItems(table, one) : []),
  { label: "Export", icon: "download", run: () => download(table, { entity: one.id }) },
  !table.isGm && { label: "Make another PC", icon: "plus", run: () => openGuide(table) },
  !table.isGm && { label: "Import a PC", icon: "upload", run: () => openImport(table) },
  ...creatureMenu(table, [one.id]).slice(1),
];

/** @param {Table} table @param {Creature} one */
function tiles(table, one) {
  const initiative = table.isGm
    ? liveNumber(
        "Initiative",
        one.initiative,
        (value) => table.send("creature.edit", { creature: one.id, set: { initiative: value } }),
        { placeholder: "–" },
      )
    : (one.initiative ?? "–");
  return h(
    ".tiles",
    tile("AC", one.armor, one.armor_note),
    tile("Initiative", initiative),
    one.movement && tile("Move", h("span.movement", one.movement)),
  );
}

/** @param {Table} table @param {Creature} one */
function aiming(table, one) {
  return [
    targetPicker(table, aimOf(table, one.id), (other) => areFoes(one, other), {
      single: true,
      among: living(table),
    }),
    darkNote(table, one),
    segmented(
      "Next roll",
      [
        [-1, "Disadvantage"],
        [0, "Normal"],
        [1, "Advantage"],
      ],
      advantageOf(table, one.id),
      (advantage) => (nextRoll.advantage = advantage),
    ),
    situational(one),
    h(
      "details",
      h("summary.muted", "Modifier, DC and real dice"),
      h(
        ".form-grid.fold",
        textField("Add to an attack or spell", nextRoll, "modifier", { placeholder: "+1" }),
        numberField("DC of a check", nextRoll, "dc"),
        facesField(table, nextRoll),
        checkField("Roll the check in secret", nextRoll, "secret"),
      ),
    ),
  ];
}

/** @param {Table} table @param {Creature} one */
function actions(table, one) {
  const mine = table.controls(one.owner);
  return h(
    "ul.features",
    (one.actions ?? []).map((action, index) => {
      const line = [
        index < 9 && mine && h("kbd", { "aria-hidden": true }, index + 1),
        ...actionLine(action, one.character?.barred.includes(action.name)),
      ];
      const count = action.rolled_quantity || action.quantity;
      return h(
        "li.feature",
        { key: action.id, class: { usable: mine && !action.lost, dim: action.lost } },
        h(
          ".row",
          mine && !action.lost
            ? h("button.plain.grow", { onclick: () => use(table, one, action) }, h("span.row", line))
            : h(".row.grow.idle", line),
          mine &&
            action.kind === "attack" &&
            count !== 1 &&
            button(`All ${count}`, () => use(table, one, action, true), {
              small: true,
              title: "Each is a separate attack.",
            }),
          action.lost &&
            table.isGm &&
            iconButton("undo", `Give ${action.name} back`, () =>
              table.send("creature.edit", {
                creature: one.id,
                set: {
                  lost: one.actions
                    ?.filter(({ lost, id }) => lost && id !== action.id)
                    .map(({ name }) => name),
                },
              }),
            ),
        ),
        action.description && h("p.prose", action.description),
      );
    }),
  );
}

/** @param {Table} table @param {Creature} one */
function stats(table, one) {
  return h(
    ".tiles.scores",
    Object.entries(one.stats).map(([stat, { score, modifier }]) => {
      const content = [
        h("small", stat.toUpperCase()),
        h("strong", signed(modifier)),
        score !== null && h("small", score),
      ];
      return h(
        ".stat",
        table.controls(one.owner)
          ? h(
              "button.check",
              {
                title: `Roll a ${stat.toUpperCase()} check`,
                onclick: () =>
                  rollWith(table, "check.roll", {
                    creature: one.id,
                    stat,
                    dc: nextRoll.dc,
                    secret: nextRoll.secret,
                    talents: nextRoll.talents,
                  }),
              },
              content,
            )
          : h(".check", content),
      );
    }),
  );
}

/** @param {Table} table @param {Creature} one */
function extras(table, one) {
  const [initiative, morale] = [findOffer(one, "initiative.roll"), findOffer(one, "morale.check")];
  const pcs = table.all("creatures").filter(({ id, kind }) => kind === "hero" && id !== one.id);
  const luckless = pcs.filter((pc) => pc.luck === 0 && !isDead(pc));
  return h(
    ".row.wrap",
    morale && rollingOffer(table, morale, { primary: true }),
    one.hp > 0 &&
      one.allegiance === "ally" &&
      pcs
        .filter(({ conditions }) => conditions.includes("dying"))
        .map(({ id, name }) =>
          button(
            `Stabilize ${name}`,
            () => rollWith(table, "death.stabilize", { creature: one.id, target: id }),
            { primary: true, icon: "heart" },
          ),
        ),
    initiative && rollingOffer(table, initiative, { icon: "dice" }),
    one.kind === "hero" && [
      powers(table, one),
      table.isGm
        ? chip("Luck token", one.luck > 0, () =>
            table.send("creature.edit", { creature: one.id, set: { luck: 1 - one.luck } }),
          )
        : h(
            "span.badge",
            { class: { good: one.luck, none: !one.luck } },
            one.luck ? "Luck token" : "No luck token",
          ),
      one.luck > 0 &&
        luckless.length > 0 &&
        button("Give luck", (_, anchor) =>
          openMenu(
            anchor,
            luckless.map(({ id, name }) => ({
              label: name,
              run: () => table.send("luck.give", { creature: one.id, to: id }),
            })),
          ),
        ),
      !table.view.table.combat.round &&
        !isDead(one) &&
        !one.conditions.includes("dying") &&
        button("Rest", () => table.send("rest.take", { creature: one.id }), { icon: "moon" }),
    ],
  );
}
