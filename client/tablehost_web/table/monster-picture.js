/** A library monster's picture, as a button in its row. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { openMenu } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { choosePicture } from "./pictures.js";

/** @param {Table} table @param {Entry} entry */
export function monsterPicture(table, { id: entry, name }) {
  const url = table.view.monster_pictures[entry]?.url;
  const label = t("Picture of {name}", { name });
  async function choose() {
    const chosen = await choosePicture(table);
    if (chosen) await table.send("library.picture", { entry, picture: chosen.picture });
  }
  /** @type {MenuItems} */
  const items = [
    { label: t("Choose a picture"), icon: "image", run: choose },
    url && {
      label: t("Remove the picture"),
      icon: "trash",
      run: () => table.send("library.picture", { entry, picture: null }),
    },
  ];
  return h(
    "button.icon-button",
    {
      type: "button",
      "aria-label": label,
      "data-tip": label,
      onclick: (_, anchor) => openMenu(anchor, items),
    },
    url ? h("img.avatar", { src: url, alt: "", loading: "lazy", draggable: "false" }) : icon("image"),
  );
}
