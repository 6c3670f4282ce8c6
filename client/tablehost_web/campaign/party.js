/** Between fights: the party's stash, and for a GM loot, rests and XP for everyone. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { resource } from "../core/resource.js";
import { t } from "../core/words.js";
import { button, iconButton, loaded } from "../ui/controls.js";
import { confirmed, openDialog, openForm } from "../ui/dialogs.js";
import { numberField, selectField, textField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { showPane } from "../ui/workspace.js";
import { itemName, stackText, takeButton } from "../table/loot.js";

const COINS = ["gp", "sp", "cp"];
const USUAL_XP = [1, 3, 10];

/** @param {Table} table */
export const livingHeroes = (table) =>
  table
    .all("creatures")
    .filter((one) => one.kind === "hero" && !one.conditions.includes("dead"))
    .filter((one) => one.owner || one.allegiance !== "enemy");

/** @param {Table} table */
const ownHeroes = (table) => livingHeroes(table).filter(({ owner }) => table.controls(owner));

/** @param {Json} coins */
export const coinsText = (coins) =>
  COINS.filter((coin) => coins[coin])
    .map((coin) => t("{amount} {coin}", { amount: coins[coin], coin }))
    .join(", ");

/** A GM's ways to hand out a library's entry. @param {Table} table @param {{id: string, kind: string, name: string}} entry @returns {MenuItems} */
export function givingItems(table, { id: entry, kind, name: what }, count = "1") {
  return [
    ...livingHeroes(table).map(({ id: creature, name }) => ({
      label: t("Give to {name}", { name }),
      icon: "person",
      run: () =>
        table
          .send("item.grant", { creature, entry, count })
          .then(() => toast(t("{name} got {what}.", { name, what }))),
    })),
    kind === "item" && {
      label: t("As loot"),
      icon: "coins",
      run: () => table.send("loot.give", { entry, count }).then(() => toast(t("The loot is on the table."))),
    },
  ];
}

/** @param {Table} table @param {Creature} hero @param {{id: string, name: string}} entry */
export async function buy(table, hero, entry) {
  const { coins } = await table.send("item.buy", { creature: hero.id, entry: entry.id });
  toast(
    t("Bought {what}. Left in the purse: {coins}.", {
      what: entry.name,
      coins: coinsText(coins) || t("{amount} {coin}", { amount: 0, coin: "gp" }),
    }),
  );
}

/** @param {Table} table */
export const partyLabel = (table) => (table.isGm ? t("Loot and rest") : t("Party stash"));

/** @param {Table} table */
export function openParty(table) {
  const form = { text: "", xp: undefined };
  openDialog(partyLabel(table), (close) => {
    /** @param {string} command @param {Json} args */
    async function send(command, args) {
      await table.send(command, args);
      close();
      showPane("cards");
    }
    const own = ownHeroes(table);
    return [
      table.isGm && forEveryone(table, form, send),
      stash(table),
      own.length > 0 &&
        h(
          ".row",
          button(t("Put something in"), () => putIn(table, own), { icon: "bag" }),
        ),
    ];
  });
}

/** @param {Table} table @param {Json} form @param {(command: string, args: Json) => Promise<void>} send */
function forEveryone(table, form, send) {
  const { rests = [[undefined, t("Rest")]], xp = true } = table.client.party ?? {};
  /** @param {string | undefined} kind @param {string} label @param {string} [warning] */
  async function rest(kind, label, warning) {
    const text = [table.view.table.combat?.round > 0 && t("A fight is running."), warning].filter(Boolean);
    if (!text.length || (await confirmed(t("Rest now?"), text.join(" "), label)))
      await send("party.rest", { kind });
  }
  return [
    h(
      "form.row.hand-out",
      { onsubmit: () => send("loot.give", { text: form.text }) },
      textField(t("Loot"), form, "text", {
        required: true,
        autofocus: matchMedia("(pointer: fine)").matches,
        placeholder: t("30 gp, 2d6 sp, 3 torches"),
        hint: t("Coins are split evenly, and the players tap the items that they want."),
      }),
      h("button.primary", t("Hand out")),
    ),
    h("h3", t("For everyone")),
    h(
      ".row.wrap",
      rests.map(([kind, label, warning]) =>
        button(label, () => rest(kind, label, warning), { icon: "moon" }),
      ),
    ),
    xp &&
      h(
        "form.row.wrap.party-xp",
        { onsubmit: () => send("party.xp", { amount: form.xp }) },
        USUAL_XP.map((amount) => button(t("+{amount} XP", { amount }), () => send("party.xp", { amount }))),
        h("input", {
          type: "number",
          min: 1,
          required: true,
          placeholder: t("XP"),
          "aria-label": t("XP for each hero"),
          value: form.xp,
          oninput: (_, input) => void (form.xp = Number(input.value) || undefined),
        }),
        h("button", { "aria-label": t("Give XP") }, t("Give")),
      ),
    h("h3", t("Party stash")),
  ];
}

/** @param {Table} table */
function stash(table) {
  const coins = coinsText(table.view.table.stash.coins);
  const items = Object.values(table.view.stash).sort((a, b) => b.seq - a.seq || a.name.localeCompare(b.name));
  if (!coins && !items.length)
    return h("p.muted", t("The stash is empty. Loot that nobody takes lands here."));
  const own = ownHeroes(table);
  return h(
    "ul.loot-items",
    coins &&
      h(
        "li.row",
        { key: "coins" },
        icon("coins"),
        h("strong.grow", coins),
        table.plays && button(t("Split evenly"), () => table.send("stash.split"), { small: true }),
        own.length > 0 &&
          button(table.isGm ? t("Give") : t("Take"), () => takeCoins(table, own), {
            small: true,
            "aria-label": table.isGm ? t("Give coins") : t("Take coins"),
          }),
      ),
    items.map((item) =>
      h(
        "li.row",
        { key: item.id },
        icon("bag"),
        h(".grow", itemName(table, item)),
        table.isGm &&
          iconButton("trash", t("Throw away {name}", item), () =>
            table.send("stash.discard", { item: item.id }),
          ),
        takeButton(table, item),
      ),
    ),
  );
}

/** @param {Table} table @param {Creature[]} heroes */
function takeCoins(table, heroes) {
  const held = table.view.table.stash.coins;
  const form = { creature: heroes[0].id, coins: { ...held } };
  /** @type {[string, string][]} */
  const choices = heroes.map(({ id, name }) => [id, name]);
  openForm(
    t("Coins from the stash"),
    table.isGm ? t("Give") : t("Take"),
    () => [
      heroes.length > 1 && selectField(t("Hero"), form, "creature", choices),
      h(
        ".form-grid",
        COINS.filter((coin) => held[coin]).map((coin) =>
          numberField(coin, form.coins, coin, { min: 0, max: held[coin] }),
        ),
      ),
    ],
    () => table.send("stash.withdraw", form),
  );
}

/** @param {Table} table @param {Creature[]} heroes */
function putIn(table, heroes) {
  const [carried, hero] = [resource(), { id: heroes[0].id }];
  /** @type {Json} */
  let form = {};
  /** @type {[string, string][]} */
  const choices = heroes.map(({ id, name }) => [id, name]);
  /** @param {Json} held */
  function fields({ items, coins }) {
    const chosen = items.find((/** @type {Json} */ { id }) => id === form.item);
    if (!(chosen?.quantity > 1)) form.quantity = 1;
    return [
      selectField(t("Item"), form, "item", [
        [undefined, t("No item")],
        ...items.map((/** @type {any} */ item) => [item.id, stackText(item)]),
      ]),
      chosen?.quantity > 1 && numberField(t("How many"), form, "quantity", { min: 1, max: chosen.quantity }),
      h(
        ".form-grid",
        COINS.filter((coin) => coins[coin]).map((coin) =>
          numberField(coin, form.coins, coin, {
            min: 0,
            max: coins[coin],
            hint: t("of {count}", { count: coins[coin] }),
          }),
        ),
      ),
    ];
  }
  openForm(
    t("Into the stash"),
    t("Put in"),
    () => {
      if (form.creature !== hero.id)
        form = { creature: hero.id, quantity: 1, coins: { gp: 0, sp: 0, cp: 0 } };
      return [
        heroes.length > 1 && selectField(t("Hero"), hero, "id", choices),
        loaded(
          carried(hero.id, () => table.query("stash.carried", { creature: hero.id })),
          fields,
        ),
      ];
    },
    () => table.send("stash.put", form),
  );
}
