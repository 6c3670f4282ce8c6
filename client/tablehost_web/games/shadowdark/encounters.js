/** The table's saved encounters. */
import { h } from "../../core/dom.js";
import { chooseFiles, download } from "../../core/files.js";
import { button, findOffer, menuButton, offerButton } from "../../ui/controls.js";
import { confirmed, openDialog, openForm } from "../../ui/dialogs.js";
import { textField } from "../../ui/fields.js";
import { importFiles } from "../../table/importer.js";

/** @param {string} title @param {string} name @param {(name: string) => unknown} save */
export function askName(title, name, save) {
  const form = { name };
  openForm(
    title,
    "Save",
    () => textField("Name", form, "name", { required: true, autofocus: true }),
    () => save(form.name),
  );
}

/** @param {Table} table */
export function openEncounters(table) {
  openDialog("Encounters", (close) => [
    h("p.muted", "Opening one puts the current monsters and fight away as they stand. The PCs stay."),
    h(
      "ul.list",
      table.all("encounters").map((encounter) => row(table, encounter)),
    ),
    h(
      ".row.wrap",
      button(
        "New encounter",
        () => askName("New encounter", "", (name) => table.send("encounter.create", { name }).then(close)),
        { icon: "plus", primary: true },
      ),
      button("Open a file", async () => importFiles(table, await chooseFiles()), { icon: "upload" }),
    ),
  ]);
}

/** @param {Table} table @param {Json} saved */
function row(table, saved) {
  const { id: encounter, name, foes, round } = saved;
  const open = findOffer(saved, "encounter.open");
  return h(
    "li.row",
    { key: encounter },
    h(
      ".grow",
      h("strong", name),
      h(
        "small",
        open
          ? [round > 0 && `Round ${round}`, foes.join(", ") || "No monsters"].filter(Boolean).join(" · ")
          : "On the table now",
      ),
    ),
    open && offerButton(table, open, { "aria-label": `Open ${name}` }),
    menuButton(`More for ${name}`, () => [
      {
        label: "Save as a file",
        icon: "download",
        run: () => download(table, { entity: encounter, format: "sdenc" }),
      },
      {
        label: "Rename",
        icon: "edit",
        run: () =>
          askName("Rename", name, (renamed) => table.send("encounter.rename", { encounter, name: renamed })),
      },
      open
        ? {
            label: "Delete",
            icon: "trash",
            danger: true,
            run: async () =>
              (await confirmed(`Delete ${name}?`, "A rewind brings it back.", "Delete")) &&
              table.send("encounter.delete", { encounter }),
          }
        : {
            label: "Keep a copy",
            icon: "copy",
            run: () =>
              askName("Keep a copy", `${name}, copy`, (copy) =>
                table.send("encounter.create", { name: copy, copy: true }),
              ),
          },
    ]),
  );
}
