/** The Persönlichkeits-Pass. */
import { h } from "../../core/dom.js";
import { download } from "../../core/files.js";
import { waitingTaps } from "../../core/offline.js";
import { t } from "../../core/words.js";
import { button, findOffer, iconButton, menuButton, offerButton } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";
import { openEditor } from "./creation.js";
import { lastRoll, rollButtons } from "./dice.js";
import { belongings } from "./gear.js";
import { killBadge, killButton } from "./kills.js";
import {
  colored,
  deathScreens,
  openHero,
  ownHero,
  portrait,
  quickly,
  section,
  send,
  waitingFor,
  waitingMark,
} from "./pane-parts.js";

const MAX_DICE = 6;

/** @param {Table} table @param {Entity} hero */
export function pass(table, hero) {
  const mine = table.controls(hero.owner);
  const claim = findOffer(hero, "hero.claim");
  const own = ownHero(table);
  return h(
    "article.hq-pass",
    { key: hero.id, style: colored(hero.start), class: { dead: hero.dead } },
    h(
      ".hq-head",
      portrait(hero.start, hero.shifted),
      h(
        ".grow",
        h("p.eyebrow", t("Character sheet")),
        h(
          "h2",
          mine
            ? h(
                "button.hq-name",
                { onclick: () => openEditor(table, hero), "data-tip": t("Change name and class") },
                hero.name,
                icon("edit"),
              )
            : hero.name,
        ),
        h("p", hero.shifted ? t("{title} in animal form", { title: hero.class_title }) : hero.class_title),
        h("p", h("em", hero.start.motto)),
      ),
      killBadge(table, hero),
    ),
    (claim || hero.owner !== table.you.member) &&
      h(
        ".row.wrap.hq-seat",
        h(
          "span.grow.muted",
          hero.player ? t("Played by {name}", { name: hero.player }) : t("This hero is free."),
        ),
        claim && offerButton(table, claim, { primary: !own }),
        own && button(t("To my sheet"), () => openHero(table, own.id)),
      ),
    section(
      t("Stats"),
      body(table, hero, mine),
      h(
        ".hq-stats",
        stat(table, hero, "attack", t("Attack Dice"), "sword"),
        stat(table, hero, "defense", t("Defend Dice"), "shield"),
        stat(table, hero, "intelligence", t("Mind Points"), "spark"),
      ),
      effects(table, hero, mine),
      mine &&
        (hero.dead
          ? button(t("Revive"), () => void deathScreens.set(hero.id, true), { primary: true })
          : rollButtons(table, hero)),
      lastRoll(table, hero),
      mine && h(".row", killButton(table, hero), undoButton(table, hero)),
    ),
    belongings(table, hero),
    h(
      ".hq-foot",
      button(t("Save sheet"), () => download(table, { entity: hero.id, format: "heroquest" }), {
        icon: "download",
      }),
      mine && button(t("End of game"), () => endGame(table, hero), { icon: "clock" }),
      mine && menuButton(t("More for this hero"), () => menu(table, hero)),
      h("small", t("A fan tool, not affiliated with the publisher of HeroQuest.")),
    ),
  );
}

/** @param {import("../../core/offline.js").Tap[]} taps */
const pending = (taps) => taps.reduce((sum, { args }) => sum + args.change, 0);

/** One up or down, by `args.change`. @param {Table} table @param {Entity} hero @param {string} what @param {string} command @param {Json} args @param {boolean} disabled */
function stepButton(table, hero, what, command, args, disabled) {
  const label = `${what} ${args.change > 0 ? "+1" : "−1"}`;
  return iconButton(
    args.change > 0 ? "plus" : "minus",
    label,
    () => quickly(send(table, hero, label, command, args)),
    { disabled, "data-tip": null },
  );
}

/** @param {Table} table @param {Entity} hero @param {boolean} mine */
function body(table, hero, mine) {
  const waiting = pending(waitingFor(hero, "hero.body"));
  const expected = hero.body + waiting;
  /** @param {Json} args @param {boolean} disabled */
  const step = (args, disabled) =>
    mine && stepButton(table, hero, t("Body Points"), "hero.body", args, disabled);
  return h(
    ".hq-body",
    { role: "group", "aria-label": t("Body Points") },
    step({ change: -1 }, expected <= 0),
    h(
      ".grow",
      h(
        "p",
        h("span", hero.dead ? t("Fallen") : t("Body Points")),
        h("strong", hero.body),
        h("span", t("of {most}", { most: hero.start.body })),
        waitingMark(waiting),
      ),
      h(
        ".hq-hearts",
        Array.from({ length: hero.start.body }, (_, index) =>
          h("span", { class: { lost: index >= hero.body } }, icon("heart")),
        ),
      ),
    ),
    step({ change: 1, revive: expected <= 0 }, hero.dead || expected >= hero.start.body),
  );
}

/** @param {Table} table @param {Entity} hero @param {string} name @param {string} title @param {string} symbol */
function stat(table, hero, name, title, symbol) {
  const dice = name !== "intelligence";
  const value = hero[dice ? `${name}_dice` : name];
  const plain = title.replace("\u00ad", "");
  const waiting = pending(waitingFor(hero, "hero.adjust").filter(({ args }) => args.stat === name));
  /** @param {number} change @param {boolean} disabled */
  const step = (change, disabled) =>
    stepButton(table, hero, plain, "hero.adjust", { stat: name, change }, disabled);
  return h(
    ".hq-stat",
    { role: "group", "aria-label": plain, "data-stat": name },
    h("span.hq-stat-name", title),
    h(".hq-crest", icon(symbol), h("strong", value)),
    waitingMark(waiting) ||
      h("small", hero.bonuses[name] > 0 ? t("with bonus +{bonus}", { bonus: hero.bonuses[name] }) : "\u00a0"),
    table.controls(hero.owner) &&
      h(".row", step(-1, value + waiting <= Number(dice)), step(1, dice && value + waiting >= MAX_DICE)),
  );
}

/** Potions that wait for their roll, and the Druide's shape. @param {Table} table @param {Entity} hero @param {boolean} mine */
function effects(table, hero, mine) {
  const shift = findOffer(hero, "hero.shapeshift");
  return [
    hero.active.map((/** @type {string} */ item) => {
      const { name, text } = table.view.table.catalog.gear[item];
      const label = t("End {name}", { name });
      return h(
        ".hq-effect",
        { key: item },
        icon("spark"),
        h(".grow", h("strong", name), h("small", text)),
        mine && iconButton("close", label, () => send(table, hero, label, "hero.dismiss", { item })),
      );
    }),
    hero.class === "Druide" &&
      mine &&
      h(
        ".hq-effect",
        h(
          ".grow",
          h("strong", t("Shapeshifting")),
          h(
            "small",
            shift ? t("+1 attack and defense, until the first wound") : t("Only at full Body Points"),
          ),
        ),
        button(
          shift?.label ?? t("Shapeshift"),
          () => send(table, hero, t("Shapeshifting"), "hero.shapeshift"),
          { disabled: !shift || waitingFor(hero, "hero.shapeshift").length > 0 },
        ),
      ),
  ];
}

/** While taps wait, the step it names is not the last one. @param {Table} table @param {Entity} hero */
export function undoButton(table, hero) {
  const offer = findOffer(hero, "hero.undo");
  const label = offer?.label ?? t("Undo");
  return button(t("Undo"), () => offer && send(table, hero, label, offer.name, offer.args), {
    icon: "undo",
    disabled: !offer || waitingTaps().length > 0,
    "aria-label": label,
    "data-tip": label,
  });
}

/** @param {Table} table @param {Entity} hero */
async function endGame(table, hero) {
  const text = t("Stats and charges return to the start. Gear, potions and kills stay.");
  if (await confirmed(t("End the game for {name}?", { name: hero.name }), text, t("Reset")))
    await send(table, hero, t("End of game"), "hero.reset");
}

/** @param {Table} table @param {Entity} hero @returns {MenuItems} */
const menu = (table, hero) => [
  { label: t("Name and class"), icon: "edit", run: () => openEditor(table, hero) },
  hero.player && {
    label: t("Release for others"),
    icon: "unlock",
    run: () => send(table, hero, t("Release for others"), "hero.release"),
  },
  {
    label: t("Delete hero"),
    icon: "trash",
    danger: true,
    async run() {
      if (
        await confirmed(
          t("Delete {name}?", { name: hero.name }),
          t("The sheet and its kills leave the table."),
          t("Delete"),
        )
      )
        await send(table, hero, t("Delete hero"), "hero.remove");
    },
  },
];
