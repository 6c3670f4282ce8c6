/** Notes and handouts. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { savedText } from "../ui/autosave.js";
import { button, chip, empty, segmented, toggled } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { choosePicture } from "../table/pictures.js";

/** @returns {Record<string, string>} */
const shares = () => ({ gm: t("GM only"), chosen: t("Chosen players"), party: t("Whole party") });

/** Tells a player when a handout arrives. @param {Table} table */
export function watchHandouts(table) {
  /** @type {Json | undefined} */
  let known;
  table.listen((frame) => {
    for (const note of Object.values(frame.changes?.notes ?? {}))
      if (note && !known?.[note.id] && note.author !== table.you.member)
        toast(t("New note: {title}", note), { label: t("Read"), run: () => openNote(table, note.id) });
    known = table.live?.notes;
  });
}

/** @param {Table} table */
export function openNotes(table) {
  openDialog(t("Notes and handouts"), () => {
    const notes = table.all("notes").reverse();
    return [
      notes.length
        ? h(
            "ul.list",
            notes.map((note) =>
              h(
                "li.row",
                { key: note.id },
                icon(note.picture ? "image" : "note"),
                h(
                  "button.plain.grow",
                  { onclick: () => void openNote(table, note.id) },
                  h("strong", note.title),
                  h("small", shares()[note.share]),
                ),
              ),
            ),
          )
        : empty("note", t("Nothing here yet. Write down names, clues and loot, or add a picture.")),
      h(
        ".row",
        button(t("New note"), () => editNote(table), { icon: "plus", primary: true }),
      ),
    ];
  });
}

/** @param {Table} table @param {string} id */
function openNote(table, id) {
  openDialog(
    table.view.notes[id]?.title ?? "",
    (close) => {
      const note = table.view.notes[id];
      if (!note) return h("p.muted", t("This note is gone."));
      async function remove() {
        if (!(await confirmed(t("Delete this note?"), note.title, t("Delete")))) return;
        await table.send("note.delete", { note: id });
        close();
      }
      return [
        note.picture && h("img.handout", { src: note.picture, alt: note.title }),
        h("p.typed", note.text),
        h(
          ".row",
          note.writable && button(t("Edit"), () => editNote(table, id), { icon: "edit" }),
          table.controls(note.author) && button(t("Delete"), remove, { danger: true }),
        ),
      ];
    },
    { wide: true },
  );
}

/** Every change is saved as it is made. The first one makes a new note. @param {Table} table @param {string} [id] */
function editNote(table, id) {
  const blank = { title: "", text: "", share: table.isGm ? "gm" : "party", to: [] };
  /** @type {Promise<unknown> | undefined} */
  let making;
  /** @param {Json} set */
  async function change(set) {
    if (id === undefined)
      await (making ??= table.send("note.save", { ...blank, title: t("Untitled"), ...set }).then(
        (made) => (id = made.note),
        (refusal) => ((making = undefined), Promise.reject(refusal)),
      ));
    await table.send("note.edit", { note: id, ...set });
  }
  async function addPicture() {
    const picture = await choosePicture(table);
    if (picture) await change({ picture: picture.url.split("/").at(-1) });
  }
  openDialog(id ? t("Edit note") : t("New note"), (close) => {
    const note = table.view.notes[id ?? ""] ?? blank;
    return [
      id && note === blank && h("p.notice.danger", t("This note is gone.")),
      savedText({
        label: t("Title"),
        value: note.title === t("Untitled") ? "" : note.title,
        save: (title) => change({ title: title.trim() || t("Untitled") }),
        props: { autofocus: true, placeholder: t("Untitled") },
      }),
      savedText({ label: t("Text"), value: note.text, save: (text) => change({ text }), props: { rows: 7 } }),
      note.picture && h("img.handout", { src: note.picture, alt: "" }),
      h(
        ".row",
        note.picture
          ? button(t("Remove picture"), () => change({ picture: null }))
          : button(t("Add a picture"), addPicture, { icon: "image" }),
      ),
      table.isGm &&
        segmented(t("Who reads it"), Object.entries(shares()), note.share, (share) => change({ share })),
      note.share === "chosen" &&
        h(
          ".row.wrap",
          table
            .all("members")
            .filter(({ role }) => role === "player")
            .map(({ id, name }) =>
              chip(name, note.to.includes(id), () => change({ to: toggled(note.to, id) })),
            ),
        ),
      h(".dialog-actions", h(".grow"), button(t("Done"), close, { primary: true })),
    ];
  });
}
