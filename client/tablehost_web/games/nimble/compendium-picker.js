/** Picking a compendium entry, for a sheet or a form. */
import { toast } from "../../core/feedback.js";
import { humanize } from "../../core/words.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { libraryBrowser } from "../../table/library.js";
import { buy } from "../../campaign/party.js";

/** @param {Table} table @param {Creature} creature @param {Entry} entry */
export async function addToSheet(table, creature, entry) {
  const { warnings } = await table.send("feature.add", { creature: creature.id, entry: entry.id });
  toast([`${creature.name} has ${entry.name} now.`, ...warnings].join(" "));
}

/** An item's caption ends with its price. @param {Table} table @param {Creature | undefined} hero @param {Entry} entry @param {() => void} [then] */
export function buyButton(table, hero, entry, then) {
  const price = entry.kind === "item" && /(?:^|· )([\d.,]+ ?[gsc]p)$/.exec(entry.caption)?.[1];
  return (
    price &&
    hero?.kind === "hero" &&
    button("Buy", () => buy(table, hero, entry).then(then), {
      small: !then,
      icon: "coins",
      "aria-label": `Buy ${entry.name} for ${price}`,
      "data-tip": `${hero.name} pays ${price}`,
    })
  );
}

/** @param {Table} table @param {string} kinds @param {(entry: Entry) => unknown} choose @param {string} title @param {Creature} [buyer] */
export function openLibraryChoice(table, kinds, choose, title = "Choose an entry", buyer) {
  /** @type {[string, string][]} */
  const filters = kinds.split(",").map((kind) => [kind, `${humanize(kind)}s`]);
  openDialog(title, (close) =>
    libraryBrowser({
      table,
      kinds: filters,
      // Through the game's hook, because an entry's own editor has pickers in it.
      open: ({ id }) => table.client.openEntry?.(table, id),
      actions: (entry) => [
        buyButton(table, buyer, entry),
        button(
          "Add",
          async () => {
            await choose(entry);
            close();
          },
          { small: true, "aria-label": `Add ${entry.name}` },
        ),
      ],
    }),
  );
}

/** @param {Table} table @param {Creature} creature @param {string} kinds */
export const openPicker = (table, creature, kinds) =>
  openLibraryChoice(
    table,
    kinds,
    (entry) => addToSheet(table, creature, entry),
    `Add to ${creature.name}`,
    creature,
  );
