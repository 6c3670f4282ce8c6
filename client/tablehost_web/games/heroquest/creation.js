/** Getting a hero: one tap on a class, a free hero, or a file. */
import { h } from "../../core/dom.js";
import { chooseFiles } from "../../core/files.js";
import { t } from "../../core/words.js";
import { button, findOffer } from "../../ui/controls.js";
import { openDialog, openForm } from "../../ui/dialogs.js";
import { selectField, textField } from "../../ui/fields.js";
import { changesIn } from "../../ui/questions.js";
import { importFiles } from "../../table/importer.js";
import { colored, openHero, portrait, section, send } from "./pane-parts.js";

/** A second choice, made while the first waits, would give a second hero. @param {Table} table */
const isChoosing = (table) => table.awaits("hero.create") || table.awaits("hero.claim");

/** @param {Table} table */
export function classPicker(table) {
  const free = table.all("heroes").filter((hero) => findOffer(hero, "hero.claim"));
  return h(
    ".hq-pass.hq-choice",
    h("p.eyebrow", t("Character sheet")),
    h("h2", table.plays ? t("Who enters the dungeon?") : t("No hero is at the table yet")),
    table.plays &&
      free.length > 0 &&
      section(
        t("Free heroes"),
        h(
          ".hq-classes",
          free.map((hero) =>
            tile(hero.start, hero.name, hero.class_title, async () => {
              if (isChoosing(table)) return;
              await table.send("hero.claim", { hero: hero.id });
              openHero(table, hero.id);
            }),
          ),
        ),
      ),
    table.plays
      ? section(t("New hero"), classes(table))
      : h("p.muted", t("Once someone picks a hero, their sheet appears here.")),
  );
}

/** @param {Table} table */
export const openCreation = (table) => openDialog(t("New hero"), (close) => classes(table, close));

/** @param {Json} heroClass @param {string} name @param {string} detail @param {() => unknown} onclick */
const tile = (heroClass, name, detail, onclick) =>
  h(
    "button.hq-class",
    { type: "button", style: colored(heroClass), onclick },
    portrait(heroClass),
    h("strong", name),
    h("small", detail),
  );

/** @param {Table} table @param {() => void} [done] */
function classes(table, done) {
  /** @param {Json} heroClass */
  async function create({ name, title }) {
    if (isChoosing(table)) return;
    openHero(table, (await table.send("hero.create", { name: title, class: name })).hero);
    done?.();
  }
  async function load() {
    const files = await chooseFiles();
    if (files.length) done?.();
    const report = await importFiles(table, files);
    if (report) openHero(table, report.imported[0].id);
  }
  return [
    h(
      ".hq-classes",
      table.view.table.catalog.classes.map((/** @type {Json} */ one) =>
        tile(
          one,
          one.title,
          [
            t("Attack {attack} · Defend {defense}", { attack: one.attack, defense: one.defense }),
            t("Body {body} · Mind {mind}", { body: one.body, mind: one.intelligence }),
          ].join("\n"),
          () => create(one),
        ),
      ),
    ),
    button(t("Load a sheet from a file"), load, { icon: "upload" }),
  ];
}

/** @param {Table} table @param {Entity} hero */
export function openEditor(table, hero) {
  const opened = { name: hero.name, class: hero.class };
  const form = { ...opened };
  async function save() {
    const labels = { name: t("Name"), class: t("Class") };
    const changes = await changesIn(opened, form, table.view.heroes[hero.id] ?? opened, labels);
    await send(table, hero, t("Name and class"), "hero.edit", changes);
  }
  const titles = new Map([
    ...table.view.table.catalog.classes.map((/** @type {Json} */ { name, title }) => [name, title]),
    [hero.class, hero.class_title],
  ]);
  openForm(
    t("Name and class"),
    t("Save"),
    () => [
      textField(t("Name"), form, "name", { required: true, autofocus: true }),
      selectField(t("Class"), form, "class", [...titles], {
        hint: t("Another class brings its own starting stats."),
      }),
    ],
    save,
  );
}
