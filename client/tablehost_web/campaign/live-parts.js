/** What the live parts of a page look like, and do. */
import { h } from "../core/dom.js";
import { Refusal, toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { button, menuButton } from "../ui/controls.js";
import { confirmed, openForm, openMenu } from "../ui/dialogs.js";
import { checkField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { isNarrow, showPane } from "../ui/workspace.js";
import { stackText } from "../table/loot.js";
import { newPage, turnTo } from "./open-page.js";
import { givingItems } from "./party.js";
import { lookAtRoom } from "./pins.js";

/** @param {string | undefined} picture @param {Child} label @param {string} tip @param {Props["onclick"]} onclick */
const inline = (picture, label, tip, onclick) =>
  h("button.inline", { type: "button", "data-tip": tip, onclick }, picture && icon(picture), label);

/** The page stays in front, so on a phone the result is said here too. @param {Table} table @param {Promise<Json>} sent */
async function announced(table, sent) {
  const { card: id } = await sent;
  const card = table.view.cards[id];
  if (!isNarrow() && !document.querySelector("dialog[open]")) return showPane("cards");
  const said = [card.title, card.total, ["table", "loot"].includes(card.kind) && card.text].filter(
    (part) => part || part === 0,
  );
  toast(said.join(" · "), { label: t("Show"), run: () => showPane("cards") });
}

/** @param {Table} table @param {Json} about @param {number} passage @param {Child} inside */
function passageBox(table, about, passage, inside) {
  /** @param {Json} [more] */
  const show = (more) =>
    table.send("note.reveal", { ...about, passage, ...more }).then(() => toast(t("Shown.")));
  const players = () => table.all("members").filter(({ role }) => role === "player");
  function showToSeveral() {
    /** @type {Record<string, boolean>} */
    const chosen = {};
    openForm(
      t("Show it to…"),
      t("Show it"),
      () => players().map(({ id, name }) => checkField(name, chosen, id)),
      () => {
        const to = Object.keys(chosen).filter((id) => chosen[id]);
        if (!to.length) throw new Refusal("no_targets", t("Tick at least one player."));
        return show({ to });
      },
    );
  }
  return h(
    ".passage",
    h(".passage-text", inside),
    table.isGm &&
      h(
        ".row",
        button(t("Show to all"), () => show(), { small: true, icon: "eye" }),
        menuButton(t("Show it to…"), () => [
          {
            label: t("Put on the TV"),
            icon: "dock",
            run: () => table.send("screen.show", { ...about, passage }),
          },
          ...players().map(({ id, name }) => ({
            label: t("Show to {name}", { name }),
            icon: "person",
            run: () => show({ to: [id] }),
          })),
          players().length > 1 && { label: t("Show to several…"), icon: "people", run: showToSeveral },
        ]),
      ),
  );
}

/** @param {Table} table @param {string} note @param {Json} mention @param {Child} inside */
function entryPart(table, note, { entry, kind, name, count, hidden }, inside) {
  const { openEntry } = table.client;
  if (kind === "table")
    return inline("dice", inside, t("Roll on {name}", { name }), () =>
      announced(table, table.send("table.roll", { entry, secret: table.isGm })),
    );
  if (!table.isGm || !table.view.pins)
    return openEntry ? inline(undefined, inside, t("Open"), () => openEntry(table, entry)) : inside;
  if (kind === "monster")
    return inline("skull", inside, t("Put on the map"), async () => {
      const { creatures } = await table.send("room.place", { note, entry, count, hidden });
      lookAtRoom(table, note);
      const placed = { count: creatures.length, name };
      toast(hidden ? t("Placed {count} × {name}, hidden.", placed) : t("Placed {count} × {name}.", placed));
    });
  return inline("bag", inside, t("Give it"), (_, anchor) =>
    openMenu(anchor, [
      ...givingItems(table, { id: entry, kind, name }, count),
      openEntry && { label: t("Open"), icon: "book", run: () => openEntry(table, entry) },
    ]),
  );
}

/** What will be handed out is spelled out, so that nothing is misread in silence. @param {Table} table @param {Json} about @param {Json} loot @param {Child} inside */
function lootBox(table, about, { index, key, finds }, inside) {
  if (!finds || !table.view.looted) return inside;
  const again = Boolean(table.view.looted[about.note]?.keys.includes(key));
  /** @param {Json} find */
  function said({ amount: formula, span, what, name }) {
    const amount = (span || formula).replace(/ ?[x*×] ?/i, " × ");
    if (what === "item") return stackText({ name, quantity: amount.includes(" ") ? `(${amount})` : amount });
    return what === "xp" ? t("{amount} XP", { amount }) : t("{amount} {coin}", { amount, coin: what });
  }
  async function handOut() {
    const title = t("Hand it out again?");
    if (again && !(await confirmed(title, t("This loot was handed out already."), t("Hand out")))) return;
    await announced(table, table.send("note.loot", { ...about, loot: index, again }));
  }
  return h(
    ".page-loot",
    inside,
    finds.length
      ? h(
          ".row",
          h("small.grow", finds.map(said).join(" · ")),
          button(again ? t("Handed out") : t("Hand out"), handOut, {
            small: true,
            icon: again ? "check" : "coins",
          }),
        )
      : h("small", t("To hand it out, write coins as 20 gp, and an item as @Name or [in brackets].")),
  );
}

/**
 * @param {Table} table @param {Json} note @param {number} seq That of the text on show.
 * @returns {Record<string, (data: Json, inside: Child) => Child>}
 */
export function liveParts(table, note, seq) {
  const about = { note: note.id, expect: seq };
  return {
    passage: ({ index }, inside) => passageBox(table, about, index, inside),
    page: ({ note: id, title }, inside) =>
      h(
        "button.page-link",
        {
          type: "button",
          class: { unwritten: !id },
          "data-tip": id ? null : t("There is no such page yet. Click to begin it."),
          onclick: () =>
            id ? turnTo(table, id, { from: note.id }) : newPage(table, { title, folder: note.folder }),
        },
        inside,
      ),
    dice: ({ formula }, inside) =>
      inline("dice", inside, table.isGm ? t("Roll in secret") : t("Roll"), () =>
        announced(table, table.send("dice.roll", { formula, secret: table.isGm })),
      ),
    check: (check, inside) =>
      inline("people", inside, t("Ask the party to roll"), () =>
        announced(table, table.send("check.ask", check)),
      ),
    entry: (mention, inside) => entryPart(table, note.id, mention, inside),
    loot: (loot, inside) => lootBox(table, about, loot, inside),
    comment: (_, inside) => h("span.comment", inside),
    missing: (_, inside) =>
      h("span.unwritten", { "data-tip": t("The library has nothing of this name.") }, inside),
    dice_table: ({ index }, inside) =>
      h(
        ".dice-table",
        inside,
        table.isGm &&
          button(
            t("Roll on this table"),
            () => announced(table, table.send("note.roll", { ...about, table: index })),
            {
              small: true,
              icon: "dice",
            },
          ),
      ),
  };
}
