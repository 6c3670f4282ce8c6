/** The cards, newest at the bottom, and the box to talk and roll in. */
import { component, h, memo, redraw } from "../core/dom.js";
import { perform } from "../core/feedback.js";
import { t, worded } from "../core/words.js";
import { button, empty, iconButton, menuButton } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialogs.js";
import { checkField, facesField, textField, typedFaces } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { cardView } from "./cards.js";
import { seatedMembers } from "./members.js";

/** The view holds this many public cards. With fewer, none has left it. */
const WINDOW = 200;
const DICE = [4, 6, 8, 10, 12, 20, 100];
const AWAY_PX = 120;

/** @param {Element} part Of the feed. */
const toNewest = (part) => part.closest(".feed")?.querySelector(".feed-scroll")?.scrollTo(0, 0);

export const feed = component((/** @type {{table: Table, hint?: string}} */ _) => {
  /** @type {Card[]} */
  let older = [];
  let exhausted = false;
  /** The table's `seq` when its reader scrolled away from the newest cards. */
  let leftAt = Infinity;
  /** @param {Table} table @param {HTMLElement} list */
  function noteScroll(table, list) {
    const away = list.scrollTop < -AWAY_PX;
    if (away === leftAt < Infinity) return false;
    leftAt = away ? table.seq : Infinity;
    return true;
  }
  return ({ table, hint }) =>
    h(
      ".feed",
      memo("cards", [table.view.cards, table.settings, table.past, older, exhausted], () => {
        const current = table.all("cards");
        const cards = table.past
          ? current
          : [...older.filter(({ id }) => !table.view.cards[id]), ...current].sort((a, b) => a.seq - b.seq);
        async function loadOlder() {
          const before = older[0]?.seq ?? (current.find(({ secret }) => !secret) ?? current[0]).seq + 1;
          const page = (await table.get("cards", { before })).cards.map(worded);
          exhausted = !page.length;
          older = [...page.reverse(), ...older];
        }
        return h(
          ".feed-scroll",
          {
            tabindex: 0,
            role: "log",
            "aria-label": t("Rolls and chat"),
            onscroll: (_, list) => noteScroll(table, list),
          },
          h(
            ".feed-cards",
            current.length >= WINDOW &&
              !exhausted &&
              !table.past &&
              button(t("Earlier cards"), loadOlder, { small: true }),
            !cards.length && empty("dice", hint ?? t("Rolls and messages appear here.")),
            cards.map((card) => cardView(table, card)),
          ),
        );
      }),
      leftAt < Infinity &&
        Object.values(table.view.cards).some(({ seq }) => seq > leftAt) &&
        h(
          ".new-cards",
          button(t("New cards below"), (_, here) => toNewest(here), { small: true, primary: true }),
        ),
      (table.plays || (table.settings.spectator_chat && !table.past)) && chatBox({ table }),
    );
});

const chatBox = component((/** @type {{table: Table}} */ { table }) => {
  let text = "";
  /** @type {[string, string] | undefined} */
  let whisper;
  /** @param {HTMLFormElement} form */
  async function say(form) {
    const said = text;
    if (!said.trim()) return;
    text = "";
    toNewest(form);
    await table.send("chat.say", { text: said, to: whisper && [whisper[0]] }).catch((refusal) => {
      text ||= said;
      throw refusal;
    });
  }
  return () =>
    h(
      "form.chat-box",
      // The form waits for the answer in place of its button, so the next message need not.
      { onsubmit: (_, form) => void perform(form, () => say(form).finally(redraw)) },
      whisper &&
        h(
          "button.chip",
          { type: "button", "aria-pressed": true, onclick: () => (whisper = undefined) },
          t("To {names}", { names: whisper[1] }),
          icon("close"),
        ),
      table.plays && iconButton("dice", t("Roll dice"), () => openRoller(table)),
      h("input.grow", {
        "aria-label": t("Message"),
        placeholder: whisper || !table.plays ? t("Message") : t("Say, or /r 2d6+3"),
        autocomplete: "off",
        value: text,
        oninput: (_, input) => void (text = input.value),
      }),
      table.plays &&
        menuButton(t("Whisper and help"), () => [
          ...seatedMembers(table).map(
            (member) =>
              member[0] !== table.you.member && {
                label: t("Whisper to {name}", { name: member[1] }),
                icon: "hidden",
                run: () => (whisper = member),
              },
          ),
          { label: t("Chat help"), icon: "book", run: openHelp },
        ]),
      iconButton("send", t("Send"), undefined, { type: "submit" }),
    );
});

/** @param {Table} table */
function openRoller(table) {
  const form = { formula: "", secret: false, faces: "" };
  /** @param {number} sides */
  function add(sides) {
    const term = new RegExp(`\\b(\\d+)d${sides}\\b`);
    form.formula = term.test(form.formula)
      ? form.formula.replace(term, (_, count) => `${Number(count) + 1}d${sides}`)
      : [form.formula, `1d${sides}`].filter(Boolean).join(" + ");
  }
  openForm(
    t("Roll dice"),
    t("Roll"),
    () => [
      h(
        ".row.wrap",
        DICE.map((sides) => button(`d${sides}`, () => add(sides))),
      ),
      textField(t("Formula"), form, "formula", { required: true, placeholder: "2d6 + 3" }),
      facesField(table, form),
      checkField(t("Secret: only you and the GM see it"), form, "secret"),
    ],
    () => table.send("dice.roll", { formula: form.formula, secret: form.secret, ...typedFaces(form.faces) }),
  );
}

function openHelp() {
  const lines = [
    ["/r 2d6+3", t("Roll for all to see. Add # and a label to name it.")],
    ["/gr d20", t("Roll in secret: only you and the GM see it.")],
    ["/w Name …", t("Whisper. An export of the whole table, which a GM can make, includes whispers.")],
    ["4d6kh3", t("Keep the highest three. kl keeps the lowest.")],
    ["2d6x", t("Each highest face rolls again and adds.")],
    ["d66", t("Two dice, read as tens and ones.")],
  ];
  openDialog(t("Chat help"), () =>
    h(
      "dl.pairs",
      lines.map(([example, meaning]) => [h("dt", h("code", example)), h("dd", meaning)]),
    ),
  );
}
