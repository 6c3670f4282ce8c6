/** Writing a page. Every change is saved as it is made. */
import { component, h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { resource } from "../core/resource.js";
import { humanize, t } from "../core/words.js";
import { savedText } from "../ui/autosave.js";
import { button, chip, segmented, toggled } from "../ui/controls.js";
import { choosePicture } from "../table/pictures.js";
import { newPage, notebook } from "./open-page.js";

const SUGGESTED = 5;
/** What is being typed after `@` or `[[`. */
const BEGUN = /(?:^|[^\p{L}])(@)([\p{L}\d][^@\n.,;]{0,30}|)$|(\[\[)([^\]\n]{0,40})$/u;

/** @returns {[string, string][]} */
const shares = () => [
  ["gm", t("GM only")],
  ["chosen", t("Chosen players")],
  ["party", t("Whole party")],
];

/** Puts text in place of what ends at the caret, as if it were typed. @param {HTMLTextAreaElement} area @param {string} text */
function insert(area, text, replacing = 0) {
  area.setRangeText(text, area.selectionEnd - replacing, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input"));
  area.focus();
}

export const pageEditor = component(
  /** @param {{table: Table, note: Json, text: string, since: number, saved: (text: string) => void}} _ */
  ({ table, note: { id, title, folder } }, onRemove) => {
    const library = resource();
    /** @type {HTMLTextAreaElement | undefined} */
    let area;
    onRemove(() => {
      const text = area?.value;
      if (text && !table.live?.notes[id] && notebook.deleting !== id)
        toast(t("Someone deleted “{title}”.", { title }), {
          label: t("Keep my text"),
          run: () => newPage(table, { title, text, folder }),
        });
    });

    /** @param {Table} table @returns {{label: string, detail?: string, take: () => void}[]} */
    function suggestions(table) {
      const typing = area;
      const begun = typing && BEGUN.exec(typing.value.slice(0, typing.selectionEnd).slice(-50));
      if (!begun) return [];
      const q = begun[2] ?? begun[4];
      /** @type {Json[]} */
      const found = begun[1]
        ? (library(q, () => table.get("library", { q, limit: SUGGESTED })).data?.entries ?? [])
        : Object.values(table.view.notes).filter(
            (one) => !one.shown && one.title.toLowerCase().includes(q.toLowerCase()),
          );
      if (begun[1] && found.some(({ name }) => q.toLowerCase().startsWith(`${name.toLowerCase()} `)))
        return [];
      return found.slice(0, SUGGESTED).map(({ name, title, kind }) => ({
        label: name ?? title,
        detail: kind && t(humanize(kind)),
        take: () => insert(typing, name ? `${name} ` : `${title}]]`, q.length),
      }));
    }

    return ({ table, note, text, since, saved }) => {
      /** @param {Json} set */
      const change = (set) => table.send("note.edit", { note: note.id, ...set });
      async function addPicture() {
        const picture = await choosePicture(table);
        if (picture && area) insert(area, `\n![](${picture.url})\n`);
      }
      const offered = suggestions(table);
      return h(
        ".page-editor",
        savedText({
          label: t("Title"),
          value: note.title === t("Untitled") ? "" : note.title,
          save: (title) => change({ title: title.trim() || t("Untitled") }),
          props: { placeholder: t("Untitled"), maxlength: 100 },
        }),
        h(
          ".page-text",
          {
            ref: (box) =>
              void (
                (area = box.querySelector("textarea")),
                (text ? area : box.previousSibling.querySelector("input"))?.focus()
              ),
          },
          savedText({
            label: t("Text"),
            value: text,
            save: (typed) => change({ text: typed, since }).then(() => saved(typed)),
            props: {
              rows: 12,
              placeholder: t("> Read this aloud · [[Another page]] · 2d6 · 3 @Monster").replaceAll(
                " · ",
                "\n",
              ),
              onkeydown(event) {
                if (event.key !== "Tab" || event.shiftKey || !offered.length) return;
                event.preventDefault();
                offered[0].take();
              },
            },
          }),
        ),
        h(
          ".row.suggestions",
          { role: "group", "aria-label": t("Suggestions") },
          offered.length
            ? offered.map(({ label, detail, take }) =>
                button([label, h("small", detail)], take, { small: true }),
              )
            : [
                button(t("Add a picture"), addPicture, { icon: "image", small: true }),
                note.picture && button(t("Remove picture"), () => change({ picture: null }), { small: true }),
              ],
        ),
        table.isGm && [
          h(
            "label.row",
            h("small", t("Folder")),
            h("input.grow", { value: note.folder, onchange: (_, input) => change({ folder: input.value }) }),
          ),
          segmented(t("Who reads it"), shares(), note.share, (share) => change({ share })),
          note.share === "party" &&
            /%%|<!--/.test(text) &&
            h("p.notice", t("The party can edit this page, and so sees its comments.")),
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
        ],
      );
    };
  },
);
