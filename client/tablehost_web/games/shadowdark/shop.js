/** The library's gear, spells, ancestries and classes: reading them, and buying. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { libraryBrowser } from "../../table/library.js";
import { buy, coinsText, livingHeroes } from "../../campaign/party.js";

/** @param {Table} table @param {Entry} entry */
export async function openEntry(table, entry) {
  const { text } = await table.query("entry.text", { entry: entry.id });
  const caption = entry.kind === "item" || entry.kind === "spell" ? entry.caption : "";
  openDialog(entry.name, () => [caption && h("p.muted", caption), text && h("p", text)]);
}

/** @param {Table} table @param {Entry} spell @returns {MenuItems} */
export const givingSpell = (table, spell) =>
  livingHeroes(table).flatMap((pc) =>
    ["Scroll", "Wand"].map((form) => ({
      label: `${form} for ${pc.name}`,
      run: () => take(table, pc, `${form} of ${spell.name}`),
    })),
  );

/** @param {Table} table @param {Creature} pc @param {string} name */
async function take(table, pc, name) {
  await table.send("gear.change", { creature: pc.id, name });
  toast(`${pc.name} got ${name}.`);
}

/** @param {Table} table @param {string} id */
export function openShop(table, id) {
  openDialog("Gear", () => {
    const pc = table.view.creatures[id];
    return (
      pc && [
        h("p.muted", `${pc.name} has ${coinsText(pc.coins) || "no coins"}.`),
        libraryBrowser({
          table,
          kinds: [["item", "Gear"]],
          tag: "for sale",
          open: (entry) => openEntry(table, entry),
          actions: (entry) => [
            /\d [gsc]p\b/.test(entry.caption) &&
              button("Buy", () => buy(table, pc, entry), { small: true, "aria-label": `Buy ${entry.name}` }),
            button("Add", () => take(table, pc, entry.name), {
              small: true,
              "aria-label": `Add ${entry.name}`,
            }),
          ],
        }),
      ]
    );
  });
}
