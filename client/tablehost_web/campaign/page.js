/** One page of the notebook. Its text is fetched when it is opened. */
import { component, h, memo, redraw } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { resource } from "../core/resource.js";
import { t } from "../core/words.js";
import { button, iconButton, loaded, menuButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { isNarrow, showPane } from "../ui/workspace.js";
import { focus } from "../table/creatures/selection.js";
import { markup, partsIn } from "../table/markup.js";
import { liveParts } from "./live-parts.js";
import { notebook, turnBack } from "./open-page.js";
import { pageEditor } from "./page-editor.js";

const ROOM_SQUARES = 8;

/** @param {Table} table @param {Json} note @returns {MenuItems} */
function pageMenu(table, note) {
  const pin = table.view.pins?.[note.id];
  async function remove() {
    if (!(await confirmed(t("Delete this note?"), note.title, t("Delete")))) return;
    await table.send("note.delete", { note: note.id });
    turnBack(table);
  }
  function placePin() {
    notebook.pinning = note.id;
    toast(t("Click the map where the pin belongs."), {
      label: t("Cancel"),
      run: () => ((notebook.pinning = undefined), redraw()),
    });
    showPane("map");
  }
  return [
    table.isGm &&
      table.all("scenes").length > 0 && {
        label: pin ? t("Move its pin") : t("Pin it to the map"),
        icon: "map",
        run: placePin,
      },
    pin && {
      label: t("Remove its pin"),
      icon: "close",
      run: () => table.send("pin.remove", { note: note.id }),
    },
    table.isGm &&
      note.share !== "gm" && {
        label: t("Put on the TV"),
        icon: "dock",
        run: () => table.send("screen.show", { note: note.id }),
      },
    { label: t("Delete"), icon: "trash", danger: true, run: remove },
  ];
}

/** As the server's `monsters_of` finds those that were put down by hand. @param {Table} table @param {Json} pin */
function monstersNear(table, pin) {
  const pins = Object.values(table.view.pins).filter(({ scene }) => scene === pin.scene);
  return Object.values(table.view.tokens).some(({ scene, creature, at }) => {
    const { kind, owner, health } = table.view.creatures[creature] ?? {};
    /** @param {Json} to */
    const distance = (to) => Math.hypot(to.at[0] - at[0], to.at[1] - at[1]);
    const foe = scene === pin.scene && kind !== "hero" && !owner && health !== "down";
    return foe && distance(pin) <= Math.min(ROOM_SQUARES, ...pins.map(distance));
  });
}

/** @param {Table} table @param {Json} note @param {import("../table/markup.js").Markup} body */
function fightButton(table, note, body) {
  const pin = table.view.pins?.[note.id];
  const named = partsIn(body).some(({ data }) => data?.kind === "monster");
  async function fight() {
    await table.send("room.fight", { note: note.id });
    focus.scene = undefined;
    if (isNarrow()) showPane("map");
  }
  return (
    table.isGm &&
    table.view.pins &&
    (named || (pin && monstersNear(table, pin))) &&
    button(table.view.table.combat.round ? t("Join the fight") : t("Start the fight"), fight, {
      icon: "sword",
      small: true,
      primary: true,
    })
  );
}

export const pageView = component((/** @type {{table: Table, note: Json}} */ _) => {
  const read = resource();
  /** The newest text that is known, which may be one's own before the server's answer. */
  let latest = { seq: -1, text: "" };
  return ({ table, note }) => {
    const editing = notebook.editing && note.writable && table.plays;
    const state = read([note.seq, editing, table.view.table.library], () =>
      table.query("note.read", { note: note.id }),
    );
    if (state.data && state.data.seq > latest.seq) latest = { seq: state.data.seq, text: state.data.text };
    if (note.text !== undefined) latest = { seq: note.seq, text: note.text };
    /** @param {string} text */
    const saved = (text) => void (latest = { seq: table.view.notes[note.id]?.seq, text });
    return h(
      ".notebook",
      h(
        ".row.notebook-bar",
        iconButton("back", t("Back"), () => turnBack(table)),
        h("small.grow", note.folder?.replaceAll("/", " › ")),
        !editing && state.data && fightButton(table, note, state.data.body),
        note.writable &&
          table.plays &&
          (editing
            ? button(t("Done"), () => void (notebook.editing = false), { primary: true })
            : iconButton("edit", t("Edit"), () => void (notebook.editing = true))),
        table.controls(note.author) &&
          note.writable &&
          menuButton(t("More for this page"), () => pageMenu(table, note)),
      ),
      h(
        ".notebook-scroll.padded",
        { tabindex: 0 },
        editing && latest.seq >= 0
          ? pageEditor({ table, note, text: latest.text, since: latest.seq, saved })
          : [
              !note.shown && state.data?.body[0]?.tag !== "h1" && h("h2", note.title),
              note.picture && h("img.handout", { src: note.picture, alt: note.title }),
              state.error && note.text
                ? h("p.typed", note.text)
                : loaded(state, ({ body, seq }) =>
                    memo("body", [body, table.isGm, table.view.looted?.[note.id]], () =>
                      h(".prose.page-body", markup(body, liveParts(table, note, seq))),
                    ),
                  ),
            ],
      ),
    );
  };
});
