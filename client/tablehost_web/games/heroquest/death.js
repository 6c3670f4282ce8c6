/** The screen of a fallen hero. It opens by itself for their player, and on request for a GM. */
import { component, h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { button, findOffer } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { useButton } from "./gear.js";
import { deathScreens, send, waitingFor } from "./pane-parts.js";
import { undoButton } from "./pass.js";

const NUMB_MS = 600;

/** It opens under a finger that is tapping −, and the next tap is not meant for a potion. @param {HTMLDialogElement} dialog */
function show(dialog) {
  dialog.showModal();
  dialog.classList.add("numb");
  setTimeout(() => dialog.classList.remove("numb"), NUMB_MS);
}

export const deathOverlay = component((/** @type {{table: Table, hero: Entity}} */ _) => {
  /** The Körperkraft picked, and what the hero had then: a potion moves the choice. @type {[number, number] | undefined} */
  let picked;
  return ({ table, hero }) => {
    if (!table.plays || !findOffer(hero, "hero.revive")) {
      deathScreens.delete(hero.id);
      return (picked = undefined);
    }
    if (!(deathScreens.get(hero.id) ?? hero.owner === table.you.member)) return null;
    // What a potion gives is not known until the server has answered.
    const drinking = waitingFor(hero, "hero.use").length > 0;
    const body = picked && picked[1] === hero.body ? picked[0] : drinking ? undefined : hero.body || 1;
    const potions = hero.items.filter((/** @type {Entity} */ { heals, quantity }) => heals && quantity);
    const waiting = waitingFor(hero, "hero.revive").length > 0;
    /** Whoever leaves after a potion goes on with what it gave. */
    function leave() {
      deathScreens.set(hero.id, false);
      if (hero.dead || waiting || drinking) return undefined;
      return send(table, hero, t("Revive"), "hero.revive", { body: hero.body });
    }
    return h(
      "dialog.hq-death.own-scheme",
      { "aria-labelledby": "hq-death", ref: show, onclose: leave },
      h(
        ".stack",
        { tabindex: -1, autofocus: true },
        icon("skull"),
        h(
          "h2",
          { id: "hq-death" },
          hero.dead
            ? t("{name} has fallen", { name: hero.name })
            : t("{name}'s eyes open", { name: hero.name }),
        ),
        h(
          "p",
          hero.dead
            ? potions.length
              ? t("One last sip might help.")
              : t("No healing potion in the pouch. Perhaps someone will hand you one.")
            : t("The potion brings Body Points back to {body}.", { body: hero.body }),
        ),
        drinking
          ? h("p", { role: "status" }, t("The potion takes effect once the connection is back."))
          : potions.map((/** @type {Entity} */ item) =>
              useButton(
                table,
                hero,
                item,
                t("Drink {name} ({count})", {
                  name: table.view.table.catalog.gear[item.id].name,
                  count: item.quantity,
                }),
              ),
            ),
        h("h3.hq-rule", t("Return with Body Points")),
        h(
          ".hq-points",
          { role: "group", "aria-label": t("Body Points after reviving") },
          Array.from({ length: hero.start.body }, (_, index) =>
            button(index + 1, () => (picked = [index + 1, hero.body]), {
              "aria-pressed": body === index + 1,
            }),
          ),
        ),
        h(
          "button.primary.large",
          {
            disabled: waiting || !body,
            onclick: () => send(table, hero, t("Revive"), "hero.revive", { body }),
          },
          waiting ? t("Waiting for a connection…") : t("Revive"),
        ),
        h(".row", undoButton(table, hero), button(t("To the sheet"), leave)),
      ),
    );
  };
});
