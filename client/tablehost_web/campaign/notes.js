/** Notes and handouts. */
import { h } from "../core/dom.js";
import { Refusal, toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { button, chip, empty, segmented, toggled } from "../ui/controls.js";
import { confirmed, openDialog, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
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
          note.writable && button(t("Edit"), () => editNote(table, note), { icon: "edit" }),
          table.controls(note.author) && button(t("Delete"), remove, { danger: true }),
        ),
      ];
    },
    { wide: true },
  );
}

/** @param {Table} table @param {Json} [note] */
function editNote(table, note) {
  const form = {
    title: note?.title ?? "",
    text: note?.text ?? "",
    share: note?.share ?? (table.isGm ? "gm" : "party"),
    to: note?.to ?? [],
  };
  let [picture, expect] = [note?.picture, note?.seq];
  async function save() {
    await table
      .send("note.save", { ...form, note: note?.id, picture: picture?.split("/").at(-1), expect })
      .catch((refusal) => {
        if (refusal.code !== "stale") throw refusal;
        expect = table.view.notes[note?.id]?.seq;
        throw new Refusal(
          "stale",
          t("Someone else changed this note while you wrote. Save again to replace their version."),
        );
      });
  }
  openForm(
    note ? t("Edit note") : t("New note"),
    t("Save"),
    () => [
      textField(t("Title"), form, "title", { required: true, autofocus: true }),
      textField(t("Text"), form, "text", { rows: 7 }),
      picture && h("img.handout", { src: picture, alt: "" }),
      h(
        ".row",
        picture
          ? button(t("Remove picture"), () => void (picture = null))
          : button(t("Add a picture"), async () => (picture = (await choosePicture(table))?.url), {
              icon: "image",
            }),
      ),
      table.isGm &&
        segmented(
          t("Who reads it"),
          Object.entries(shares()),
          form.share,
          (share) => void (form.share = share),
        ),
      form.share === "chosen" &&
        h(
          ".row.wrap",
          table
            .all("members")
            .filter(({ role }) => role === "player")
            .map(({ id, name }) => chip(name, form.to.includes(id), () => (form.to = toggled(form.to, id)))),
        ),
    ],
    save,
  );
}
