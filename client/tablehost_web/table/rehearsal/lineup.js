/** Choosing who fights in a rehearsal. */
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { button, chip, stepper, toggled } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { libraryBrowser } from "../library.js";

/**
 * @typedef {object} Band Monsters of one name. Those at the table come first, and the library gives the rest.
 * @property {string} name
 * @property {string} caption
 * @property {string[]} creatures
 * @property {string} [entry]
 * @property {number} count
 */

export class Lineup {
  /** @type {Band[]} */
  bands = [];
  /** Those of the party who sit it out. @type {string[]} */
  absent = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get party() {
    return this.table
      .all("creatures")
      .filter(({ kind, owner, allegiance }) => owner || (kind === "hero" && allegiance !== "enemy"))
      .filter(({ conditions }) => !conditions.includes("dead"));
  }

  get present() {
    return this.party.filter(({ id }) => !this.absent.includes(id));
  }

  /** The library stands in for a monster that has since died or left the table. Without an entry, it is out. */
  forgetTheGone() {
    const { creatures } = this.table.view;
    for (const band of this.bands) {
      band.creatures = band.creatures.filter((id) => creatures[id] && creatures[id].health !== "down");
      if (!band.entry) band.count = Math.min(band.count, band.creatures.length);
    }
    this.bands = this.bands.filter((band) => band.entry || band.creatures.length);
  }

  /** The arguments of `fight.lineup` and `fight.rehearse`. */
  get args() {
    const parts = this.bands.map(({ creatures, entry, count }) => {
      const here = creatures.slice(0, count);
      return { here, more: entry && count > here.length ? [{ entry, count: count - here.length }] : [] };
    });
    return {
      creatures: [...this.present.map(({ id }) => id), ...parts.flatMap(({ here }) => here)],
      entries: parts.flatMap(({ more }) => more),
    };
  }

  get isEmpty() {
    return this.bands.every(({ count }) => !count);
  }

  /** Takes in monsters: `{creatures}`, `{entries}` or a room's `{note}`. @param {Json} asked */
  async add(asked) {
    const { monsters } = await this.table.query("fight.lineup", asked);
    for (const { name, kind, level, creature, entry, ally } of monsters) {
      const notes = [level && t("Level {level}", { level }), kind === "solo" && t("boss"), ally && t("ally")];
      let band = this.bands.find((one) => one.name === name);
      band ??= this.bands[this.bands.length] = {
        name,
        caption: notes.filter(Boolean).join(" · "),
        creatures: [],
        count: 0,
      };
      band.entry ??= entry ?? undefined;
      if (band.creatures.includes(creature)) continue;
      if (creature) band.creatures.push(creature);
      band.count++;
    }
  }

  #openPicker() {
    const { table } = this;
    const listed = [...this.party.map(({ id }) => id), ...this.bands.flatMap(({ creatures }) => creatures)];
    const others = table
      .all("creatures")
      .filter(({ id, kind, health }) => kind !== "hero" && health !== "down" && !listed.includes(id));
    openDialog(t("Add a monster"), (close) => {
      /** @param {Json} asked */
      const take = (asked) => this.add(asked).then(close);
      return [
        others.length > 0 && [
          h("h3", t("At the table")),
          h(
            ".row.wrap.at-table",
            others.map(({ id, name }) => button(name, () => take({ creatures: [id] }), { small: true })),
          ),
          h("h3", t("From the library")),
        ],
        libraryBrowser({
          table,
          kinds: [["monster", ""]],
          open: ({ id }) => take({ entries: [{ entry: id }] }),
        }),
      ];
    });
  }

  draw() {
    const { present } = this;
    return [
      h("h3", t("Party")),
      h(
        ".row.wrap",
        this.party.map(({ id, name, hp, max_hp }) =>
          chip(
            `${name} ${hp}/${max_hp}`,
            !this.absent.includes(id),
            () => void (this.absent = toggled(this.absent, id)),
            {
              key: id,
              disabled: present.length === 1 && present[0].id === id,
            },
          ),
        ),
      ),
      h("h3", t("Monsters")),
      h(
        "ul.list",
        this.bands.map((band) =>
          h(
            "li.row",
            { key: band.name },
            h(".grow", h("strong", band.name), h("small", band.caption)),
            stepper(band.name, band.count, (count) => void (band.count = count), {
              min: 0,
              max: band.entry ? Infinity : band.creatures.length,
            }),
          ),
        ),
      ),
      button(t("Add a monster"), () => this.#openPicker(), { icon: "plus", primary: !this.bands.length }),
    ];
  }
}
