/** The list of game nights. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { resource } from "../core/resource.js";
import { t } from "../core/words.js";
import { button, empty, loaded, menuButton } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { startReplay } from "./replay.js";
import { nightDate, nightTitle, openStory } from "./story.js";

/** @typedef {import("./story.js").Night} Night */

/** @param {Table} table */
export function openNights(table) {
  const nights = resource();

  /** @param {Night} night */
  function rename(night) {
    const form = { name: night.name };
    openForm(
      t("Name this night"),
      t("Save"),
      () => textField(t("Name"), form, "name", { autofocus: true }),
      () => table.send("night.name", { night: night.from, name: form.name }),
    );
  }

  /** @param {Night} night */
  async function join({ from }) {
    await table.send("night.join", { night: from });
    toast(t("The nights were joined."), {
      label: t("Undo"),
      run: () => table.send("night.split", { at: from }),
    });
  }

  /** @param {Night} night @param {() => void} close */
  const row = (night, close) =>
    h(
      "li.row",
      { key: night.from },
      h(
        "button.plain.grow.night",
        { type: "button", onclick: () => openStory(table, night) },
        h("strong", nightTitle(night)),
        h("small", night.over ? nightDate(night) : `${nightDate(night)} · ${t("still going")}`),
      ),
      button(t("Read"), () => openStory(table, night), { small: true, icon: "book" }),
      menuButton(t("More for {name}", { name: nightTitle(night) }), () => [
        {
          label: t("Replay"),
          icon: "play",
          run: () => startReplay(table, nightTitle(night), night.from, night.to).then(close),
        },
        table.isGm && { label: t("Name this night"), icon: "edit", run: () => rename(night) },
        table.isGm &&
          night.number > 1 && { label: t("Join to the night before"), icon: "link", run: () => join(night) },
      ]),
    );

  openDialog(t("The story so far"), (close) =>
    loaded(
      nights(table.live?.table.story, () => table.get("nights")),
      ({ nights }) =>
        nights.length
          ? h(
              "ul.list",
              [...nights].reverse().map((night) => row(night, close)),
            )
          : empty("book", t("Nothing to look back on yet. Play a little, then come back.")),
    ),
  );
}
