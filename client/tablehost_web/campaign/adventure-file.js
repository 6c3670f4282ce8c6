/** Choosing what goes into an adventure file, and opening one that waits in the library. */
import { h } from "../core/dom.js";
import { download } from "../core/files.js";
import { say, t } from "../core/words.js";
import { openDialog, openForm } from "../ui/dialogs.js";
import { checkField, textField } from "../ui/fields.js";
import { isNarrow, showPane } from "../ui/workspace.js";
import { focus } from "../table/creatures/selection.js";

/** With a folder, it and the scenes that its pages are pinned on are ticked. @param {Table} table @param {string} [only] */
export function saveAdventure(table, only) {
  const notes = table.all("notes").filter((note) => !note.shown && note.share !== "party");
  const folders = only ? [only] : [...new Set(notes.map(({ folder = "" }) => folder.split("/")[0]))].sort();
  const pinnedOn = notes
    .filter(({ folder }) => `${folder}/`.startsWith(`${only}/`))
    .map(({ id }) => table.view.pins[id]?.scene);
  const form = { name: (folders.length === 1 && folders[0].split("/").at(-1)) || table.view.table.info.name };
  const pages = Object.fromEntries(folders.map((folder) => [folder, true]));
  const scenes = Object.fromEntries(
    table.all("scenes").map(({ id }) => [id, !only || pinnedOn.includes(id)]),
  );
  /** @param {Json} ticks */
  const ticked = (ticks) => JSON.stringify(Object.keys(ticks).filter((key) => ticks[key]));
  openForm(
    t("Save as an adventure"),
    t("Download"),
    () => [
      h(
        "p.muted",
        t(
          "Another GM can import it. It holds the monsters and tables that these need, and no hero or player.",
        ),
      ),
      textField(t("Name"), form, "name", { required: true }),
      folders.length > 0 &&
        h(
          "fieldset",
          h("legend", t("Pages")),
          folders.map((folder) => checkField(folder || t("Pages in no folder"), pages, folder)),
        ),
      table.all("scenes").length > 0 &&
        h(
          "fieldset",
          h("legend", t("Scenes")),
          table.all("scenes").map(({ id, name }) => checkField(name, scenes, id)),
        ),
    ],
    () => download(table, { format: "adventure", ...form, folders: ticked(pages), scenes: ticked(scenes) }),
  );
}

/** @param {Table} table @param {Entry} entry */
export async function openAdventure(table, entry) {
  const before = Object.keys(table.view.scenes);
  const { folder, warnings } = await table.send("adventure.open", { entry: entry.id });
  const scene = table.all("scenes").find(({ id }) => !before.includes(id));
  if (scene) focus.scene = scene.id;
  if (scene && !isNarrow()) showPane("map");
  if (warnings.length)
    openDialog(folder, () => warnings.map((/** @type {Message} */ words) => h("p", say(words))));
}
