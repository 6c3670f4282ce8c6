/** Between fights: crawling rounds, wandering monsters, light, the camp and treasure. */
import { component, h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { humanize } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { button, chip, findOffer, iconButton, offerButton, segmented } from "../../ui/controls.js";
import { openForm, openMenu } from "../../ui/dialogs.js";
import { field, select, textField } from "../../ui/fields.js";
import { isNarrow, showPane } from "../../ui/workspace.js";
import { livingHeroes } from "../../campaign/party.js";
import { editRandomTable } from "../../campaign/random-tables.js";
import { cardTitle } from "../../table/cards.js";
import { starters } from "../../table/creatures/turn-tracker.js";
import { lightList } from "./torch.js";

const DANGERS = ["safe", "unsafe", "risky", "deadly"];
const TREASURE_XP = { poor: 0, normal: 1, fabulous: 3, legendary: 10 };

/** @param {Table} table @returns {any} */
const crawlOf = (table) => table.view.table.crawl;

/** @param {Table} table @returns {Pane} */
export const crawlPane = (table) => ({
  id: "crawl",
  label: "Crawl",
  icon: "door",
  alert: table.isGm && Boolean(waitingEncounter(table)),
  draw: () =>
    h(
      ".crawl.stack",
      encounterBox(table),
      rounds(table),
      table.isGm && place(table),
      h("h3", "Light"),
      lightList(table),
      camp(table),
      table.isGm && treasure(table),
    ),
});

/** For the top bar, while a crawling turn can be ended. @param {Table} table */
export function crawlTurn(table) {
  const next = table.plays && findOffer(crawlOf(table), "crawl.next");
  return (
    next &&
    h(
      ".turn-controls",
      { class: { yours: !table.isGm } },
      h("span.round", `Crawling round ${crawlOf(table).round}`),
      table.isGm && fightButton(table),
      button(table.isGm ? "Next turn" : "End turn", () => table.accept(next), { primary: true }),
    )
  );
}

/** Once there is someone to fight. @param {Table} table */
function fightButton(table) {
  const start = findOffer(table.view.table.combat, "combat.start");
  const who = start ? starters(table, start) : [];
  const args = { creatures: who.map(({ id }) => id) };
  return (
    start &&
    who.some(({ kind }) => kind !== "hero") &&
    iconButton("sword", start.label, () => table.accept({ ...start, args }))
  );
}

/** The newest check, if something came of it that is not on the table yet. @param {Table} table */
function waitingEncounter(table) {
  const card = table.view.cards[crawlOf(table).met];
  return card && !card.placed ? card : undefined;
}

/** @param {Table} table */
function encounterBox(table) {
  const card = waitingEncounter(table);
  return card && h("section.card.secret", { key: card.id, role: "status" }, wanderingCard(table, card));
}

/** @param {Table} table */
function rounds(table) {
  const crawl = crawlOf(table);
  const start = findOffer(crawl, "crawl.start");
  const dark =
    crawl.dark && h("p.notice.danger", "It is dark. Rolls have disadvantage, and the danger is deadly.");
  if (!crawl.round)
    return [
      h("h3", "Crawling rounds"),
      dark,
      start
        ? offerButton(table, start, { primary: true, icon: "play" })
        : h(
            "p.muted",
            table.isGm
              ? "A crawl can start once there is a PC and no fight."
              : "The party is not crawling. The GM starts a crawl.",
          ),
    ];
  return [
    h("h3", `Crawling round ${crawl.round}`),
    dark,
    h(
      "ol.marching",
      crawl.order.map((/** @type {string} */ id) => {
        const one = table.view.creatures[id];
        return (
          one && h("li", { key: id, "aria-current": id === crawl.turn && "true" }, avatar(one), one.name)
        );
      }),
    ),
    table.view.table.combat.round > 0
      ? h("p.muted", "The crawl waits until the fight is over.")
      : !table.isGm && h("small", "A turn is an action and a near move, or two moves."),
    table.isGm &&
      h(
        ".row.wrap",
        ["crawl.round", "crawl.skip", "crawl.end"].map((name) => {
          const offer = findOffer(crawl, name);
          return offer && offerButton(table, offer, { small: true });
        }),
      ),
  ];
}

/** What only the GM knows of this place. @param {Table} table */
function place(table) {
  const { place, round } = crawlOf(table);
  const due = place.next_check === 1 ? "after this round" : `in ${place.next_check} rounds`;
  return [
    h("h3", table.view.scenes[table.view.table.stage.scene ?? ""]?.name ?? "This place"),
    segmented(
      "Danger",
      DANGERS.map((danger) => [danger, humanize(danger)]),
      place.danger,
      (danger) => table.send("crawl.set", { danger }),
    ),
    round > 0 &&
      h("small", place.next_check ? `The next secret check is ${due}.` : "No checks are made here."),
    tablePicker({ table }),
    h(
      ".row.wrap",
      chip("Dark without a light", place.dark, () => table.send("crawl.set", { dark: !place.dark })),
      button("Check now", () => table.send("crawl.check").then(showCheck), { small: true, icon: "dice" }),
      button("New table", () => editRandomTable(table), { small: true, icon: "plus" }),
    ),
  ];
}

/** An encounter shows in the pane itself. @param {Json} result */
const showCheck = ({ encounter }) => {
  if (encounter) document.querySelector(".crawl")?.scrollIntoView();
  else if (isNarrow()) showPane("cards");
};

const tablePicker = component((/** @type {{table: Table}} */ { table }) => {
  /** @type {ReturnType<typeof resource<Json>>} */
  const found = resource();
  return () => {
    const { data } = found([table.live?.table.library, table.live?.notes], () => table.query("crawl.tables"));
    const chosen = crawlOf(table).place.table;
    /** @type {[string, string][]} */
    const options =
      data?.tables.map((/** @type {Json} */ { id, name, monsters }) => [
        id,
        monsters ? name : `${name} (names no monsters)`,
      ]) ?? [];
    if (!options.some(([id]) => id === chosen)) options.push([chosen, data ? "A table that is gone" : "…"]);
    const label = "Wandering monsters";
    return field(
      label,
      select(options, chosen, (id) => table.send("crawl.set", { table: id }), { "aria-label": label }),
    );
  };
});

/** @param {Table} table */
function camp(table) {
  /** @type {{hour: number | null, sleepers: string[], fire: boolean, offers: Offer[]}} */
  const { hour, sleepers, fire, offers } = /** @type {any} */ (table.view.table.camp);
  if (hour === null && !table.isGm) return null;
  const names = sleepers.map((id) => table.view.creatures[id]?.name).join(", ") || "nobody";
  return [
    h("h3", "Rest"),
    hour === null
      ? h("small", "Eight hours and a ration each, outside a fight. A fire takes three torches.")
      : h("p", `${hour} of 8 hours have passed${fire ? " by the fire" : ""}. Resting: ${names}.`),
    table.isGm &&
      h(
        ".row.wrap",
        offers.length
          ? offers.map((offer) =>
              offer.name === "rest.continue"
                ? button(offer.label, () => table.accept(offer).then(showCheck), {
                    small: true,
                    primary: true,
                  })
                : offerButton(table, offer, { small: true }),
            )
          : button("Make camp", () => table.send("rest.begin"), { small: true }),
      ),
  ];
}

/** @param {Table} table */
function treasure(table) {
  /** @param {string} quality @param {number} xp */
  function find(quality, xp) {
    const form = { quality, text: "" };
    openForm(
      `${humanize(quality)} treasure`,
      "Hand out",
      () =>
        textField("What they find", form, "text", {
          required: !xp,
          placeholder: "30 gp, a silver mirror",
          hint: xp ? `Every living PC gets ${xp} XP.` : "It is worth no XP.",
        }),
      () => table.send("treasure.find", form).then(() => showPane("cards")),
    );
  }
  return [
    h("h3", "Treasure"),
    h(
      ".treasures",
      Object.entries(TREASURE_XP).map(([quality, xp]) =>
        button(`${humanize(quality)}, ${xp} XP`, () => find(quality, xp), { small: true }),
      ),
    ),
  ];
}

/** @param {Table} table @param {Card} card */
export function wanderingCard(table, card) {
  /** @param {string} label @param {Json} rolled */
  const line = (label, { roll, result }, more = "") => [
    h("dt", label),
    h("dd", h("strong", humanize(result)), ` (${roll}${more})`),
  ];
  /** @param {Offer} offer */
  async function meet(offer) {
    await table.accept(offer);
    showPane("initiative");
    if (table.view.table.stage.scene) showPane("map");
  }
  /** @type {Props["onclick"]} */
  const talk = (_, anchor) =>
    openMenu(
      anchor,
      livingHeroes(table).map(({ id: creature, name }) => ({
        label: name,
        run: () => table.send("crawl.talk", { card: card.id, creature }),
      })),
    );
  return [
    cardTitle(card),
    h("p.typed", card.text),
    h(
      "dl.wandering",
      line("Distance", card.distance),
      line("Activity", card.activity),
      line("Reaction", card.reaction, card.speaker && `, with ${card.speaker}’s CHA`),
      h("dt", "Treasure"),
      h("dd", card.treasure ? "They have some" : "None"),
    ),
    !card.monsters.length && h("small", "To place monsters from a table, write them like 1d4 @Gloom Moth."),
    table.plays &&
      h(
        ".card-offers",
        card.offers.map((offer, index) =>
          button(offer.label, () => meet(offer), { key: offer.label, small: true, primary: !index }),
        ),
        button("A PC talks", talk, { key: "talk", small: true, "aria-haspopup": "menu" }),
      ),
  ];
}
