/** A creature's attacks, spells, items and features, as rows to use and to read. */
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialogs.js";
import { richText } from "../../table/rich-text.js";
import { openActivation } from "./activation.js";
import { editOwnedFeature } from "./feature-form.js";

const ROLES = { bloodied: "Bloodied", lastStand: "Last Stand" };

/** @param {Table} table @param {Creature} creature @returns {Entity[]} */
export function featuresOf(table, creature) {
  return (table.view.sheets[creature.id]?.features ?? []).flatMap(
    (/** @type {string} */ id) => table.view.features[id] ?? [],
  );
}

/** Actions that are no feature of their own, such as Unarmed Strike. @param {Table} table @param {Creature} creature @returns {Entity[]} */
export const extrasOf = (table, creature) => table.view.sheets[creature.id]?.extras ?? [];

/** An action that a card is offering answers that card, wherever it is picked. @param {Table} table @param {Creature} creature @param {Entity} feature */
function use(table, creature, feature) {
  const waiting = table
    .all("cards")
    .sort((a, b) => b.seq - a.seq)
    .flatMap((card) => card.offers)
    .find(
      ({ args }) =>
        args.answers && !args.opportunity && args.action === feature.id && args.creature === creature.id,
    );
  openActivation(table, creature, feature, waiting?.args);
}

/** @param {Table} table @param {Creature} creature */
export const mayEdit = (table, creature) =>
  table.controls(creature.owner) && !table.view.sheets[creature.id]?.locked;

/** @param {Table} table @param {Creature} creature @param {Entity[]} features */
export const featureList = (table, creature, features) =>
  h(
    "ul.features",
    features.map((feature) => featureRow(table, creature, feature)),
  );

/** @param {Table} table @param {Creature} creature @param {Entity} feature @param {Child} [more] @param {Props} [props] */
export function featureRow(table, creature, feature, more, props) {
  const usable = table.plays && Boolean(feature.offers?.length);
  const read = () => openFeature(table, creature, feature.id);
  const role = /** @type {Json} */ (ROLES)[feature.role];
  return h(
    "li.feature",
    {
      key: feature.id,
      class: { usable, lit: feature.lit, dim: feature.castable === false || feature.set_aside },
      ...props,
    },
    h(
      ".row",
      h(
        "button.plain.grow",
        { onclick: usable ? () => use(table, creature, feature) : read },
        h(
          "span.row",
          h("strong", feature.name, feature.quantity > 1 && ` ×${feature.quantity}`),
          role && role !== feature.name && h("span.tag", role),
          feature.lit && h("span.badge", "Active"),
          feature.castable === false && h("span.badge", "Not enough mana"),
          h("span.summary", feature.summary),
        ),
        h(
          "small",
          [
            feature.cost,
            feature.reach,
            feature.offered && `Offered ${feature.offered}`,
            (feature.spell || !(feature.cost || feature.offered)) && feature.caption,
            feature.set_aside && "set aside in this form",
          ]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      more,
      usable && iconButton("book", `Read ${feature.name}`, read),
    ),
    creature.kind !== "hero" && !feature.summary && richText(table, feature.description),
  );
}

/** Everything about a feature, on a sheet or in the compendium. @param {Table} table @param {Json} feature */
export function featureText(table, feature) {
  /** @type {Json[]} */
  const rules = feature.rules ?? [];
  const facts = {
    Cost: feature.cost,
    Reach: feature.reach,
    Effect: feature.summary,
    Trigger: feature.trigger,
    Duration: feature.duration,
    "Part of": feature.sequence,
  };
  return [
    h("p.muted", feature.caption || humanize(feature.kind)),
    h(
      "dl.pairs",
      Object.entries(facts).map(([label, value]) => value && [h("dt", label), h("dd", value)]),
    ),
    richText(table, feature.description),
    feature.secret && h(".notice", h("p.eyebrow", "For the GM"), richText(table, feature.secret)),
    rules.length > 0 &&
      h(
        "div",
        h("p.eyebrow", "Automation"),
        h(
          "ul.bullets",
          rules.map(({ title, text, printed = text, automated }) =>
            h(
              "li",
              title,
              printed && `: ${printed}`,
              !automated && h("small", "Not automated: apply it by hand."),
            ),
          ),
        ),
      ),
  ];
}

/** @param {Table} table @param {Creature} creature @param {string} id */
function openFeature(table, creature, id) {
  const find = () => table.view.features[id] ?? extrasOf(table, creature).find((extra) => extra.id === id);
  openDialog(find().name, (close) => {
    const feature = find();
    if (!feature) return h("p.muted", "It is no longer on the sheet.");
    async function remove() {
      if (await confirmed(`Remove ${feature.name}?`, `It leaves ${creature.name}'s sheet.`, "Remove"))
        await table.send("feature.remove", { feature: id }).then(close);
    }
    return [
      featureText(table, feature),
      mayEdit(table, creature) &&
        table.view.features[id] &&
        h(
          ".row",
          button("Edit", () => editOwnedFeature(table, creature, id), { icon: "edit" }),
          button("Remove", remove, { danger: true }),
        ),
    ];
  });
}
