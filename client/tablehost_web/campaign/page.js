/** One page of the notebook. Its text is fetched when it is opened. */
import { component, h, memo, redraw } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { resource } from "../core/resource.js";
import { t } from "../core/words.js";
import { button, iconButton, loaded, menuButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { isNarrow, showPane } from "../ui/workspace.js";
import { focus } from "../table/creatures/selection.js";
import { openRehearsal } from "../table/rehearsal/dialog.js";
import { markup } from "../table/markup.js";
import { liveParts } from "./live-parts.js";
import { notebook, turnBack } from "./open-page.js";
import { pageEditor } from "./page-editor.js";
import { lookAtRoom } from "./pins.js";

/** @param {Table} table @param {Json} note @returns {MenuItems} */
function pageMenu(table, note) {
  const pin = table.view.pins?.[note.id];
  async function remove() {
    if (
      !(await confirmed(
        t("Delete this note?"),
        t("“{title}” goes for good. A rewind does not bring it back.", note),
        t("Delete"),
      ))
    )
      return;
    notebook.deleting = note.id;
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

/** It shows while the room has someone who is not fighting yet. */
const fightButton = component((/** @type {{table: Table, note: Json}} */ _) => {
  const asked = resource();
  return ({ table, note }) => {
    const { pins, tokens, creatures, table: shared } = table.view;
    const foes = Object.values(creatures)
      .filter(({ kind }) => kind !== "hero")
      .map(({ id, health }) => [id, health === "down", tokens[`${pins[note.id]?.scene}.${id}`]?.at]);
    const fighting = shared.order?.turns.flatMap((turn) => turn.creatures);
    const { data } = asked([note.seq, shared.library, pins[note.id], foes, fighting], () =>
      table.query("room.waiting", { note: note.id }),
    );
    async function fight() {
      await table.send("room.fight", { note: note.id });
      focus.scene = undefined;
      lookAtRoom(table, note.id);
      if (pins[note.id] || isNarrow()) showPane("map");
    }
    const label = shared.combat.round ? t("Join the fight") : t("Start the fight");
    const rehearse = () => openRehearsal(table, { note: note.id });
    return h(
      "span.row",
      data?.waiting && [
        table.client.rehearsal && iconButton("dice", t("Rehearse the fight"), rehearse),
        button(label, fight, { icon: "sword", small: true, primary: true }),
      ],
    );
  };
});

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
        !editing && table.isGm && table.view.pins && fightButton({ table, note }),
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
