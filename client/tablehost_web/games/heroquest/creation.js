/** Getting a hero: one tap on a class, a free hero, or a file. */
import { h } from "../../core/dom.js";
import { chooseFiles } from "../../core/files.js";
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
    h("p.eyebrow", "Persönlichkeits-Pass"),
    h("h2", table.plays ? "Wer steigt hinab?" : "Noch ist kein Held am Tisch"),
    table.plays &&
      free.length > 0 &&
      section(
        "Freie Helden",
        h(
          ".hq-classes",
          free.map((hero) =>
            tile(hero.start, hero.name, hero.class, async () => {
              if (isChoosing(table)) return;
              await table.send("hero.claim", { hero: hero.id });
              openHero(table, hero.id);
            }),
          ),
        ),
      ),
    table.plays
      ? section("Neuer Held", classes(table))
      : h("p.muted", "Sobald jemand einen Helden wählt, liegt hier sein Pass."),
  );
}

/** @param {Table} table */
export const openCreation = (table) => openDialog("Neuer Held", (close) => classes(table, close));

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
  /** @param {string} name */
  async function create(name) {
    if (isChoosing(table)) return;
    openHero(table, (await table.send("hero.create", { name, class: name })).hero);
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
          one.name,
          `Angriff ${one.attack} · Abwehr ${one.defense}\nKraft ${one.body} · Intelligenz ${one.intelligence}`,
          () => create(one.name),
        ),
      ),
    ),
    button("Pass aus Datei laden", load, { icon: "upload" }),
  ];
}

/** @param {Table} table @param {Entity} hero */
export function openEditor(table, hero) {
  const opened = { name: hero.name, class: hero.class };
  const form = { ...opened };
  async function save() {
    const labels = { name: "Name", class: "Klasse" };
    const changes = await changesIn(opened, form, table.view.heroes[hero.id] ?? opened, labels);
    await send(table, hero, "Name und Klasse", "hero.edit", changes);
  }
  const names = new Set([
    ...table.view.table.catalog.classes.map((/** @type {Json} */ { name }) => name),
    hero.class,
  ]);
  openForm(
    "Name und Klasse",
    "Speichern",
    () => [
      textField("Name", form, "name", { required: true, autofocus: true }),
      selectField(
        "Klasse",
        form,
        "class",
        [...names].map((name) => [name, name]),
        { hint: "Eine andere Klasse bringt ihre Startwerte mit." },
      ),
    ],
    save,
  );
}
