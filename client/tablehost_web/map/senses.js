/** Carried light, dark vision, and a GM's look through one token's eyes. */
import { redraw } from "../core/dom.js";
import { t } from "../core/words.js";
import { openForm } from "../ui/dialogs.js";
import { numberField } from "../ui/fields.js";

/** In squares. */
const TORCH = 6;

/** @param {Table} table @param {string[]} ids */
export const carriesLight = (table, ids) => ids.some((id) => table.view.senses[id]?.light);

/** @param {Table} table @param {string[]} creatures */
export const toggleLight = (table, creatures) =>
  table.client.toggleLight?.(table, creatures) ??
  table.send("senses.set", { creatures, light: carriesLight(table, creatures) ? 0 : TORCH });

/** @param {Table} table @param {string[]} creatures */
function editSenses(table, creatures) {
  const { light = 0, dark_vision = 0 } = table.view.senses[creatures[0]] ?? {};
  const form = { light, dark_vision };
  const squares = { min: 0, max: 200, step: "any", required: true };
  openForm(
    t("Light and vision"),
    t("Save"),
    () => [
      numberField(t("Carried light, in squares"), form, "light", squares),
      numberField(t("Dark vision, in squares"), form, "dark_vision", squares),
    ],
    () => table.send("senses.set", { creatures, ...form }),
  );
}

/** @param {Table} table @param {Scene} scene @param {Token} token @param {string[]} ids @param {Spyglass} spyglass @returns {MenuItems} */
export function sensesMenu(table, scene, token, ids, spyglass) {
  if (!scene.sight || !ids.every((id) => table.controls(table.view.creatures[id]?.owner))) return [];
  return [
    {
      label: carriesLight(table, ids) ? t("Put out the light") : t("Carry a light"),
      icon: "flame",
      run: () => toggleLight(table, ids),
    },
    table.isGm && { label: t("Light and vision"), icon: "moon", run: () => editSenses(table, ids) },
    table.isGm && { label: t("Look through its eyes"), icon: "eye", run: () => (spyglass.token = token.id) },
  ];
}

export class Spyglass {
  /** @type {string | undefined} */
  token;
  /** @type {{token: string, outline: Point[][]} | undefined} */
  #seen;
  #asked = "";
  #waiting = false;

  /** What the token sees. It asks again whenever the table has changed. @param {Table} table @param {Scene} scene */
  outline(table, scene) {
    if (!table.isGm || table.view.tokens[this.token ?? ""]?.scene !== scene.id) this.token = undefined;
    const { token } = this;
    if (token && !this.#waiting && this.#asked !== `${token} ${table.seq}`) {
      [this.#asked, this.#waiting] = [`${token} ${table.seq}`, true];
      table
        .query("token.view", { token })
        .then(({ outline }) => (this.#seen = { token, outline }))
        .catch(() => (this.token = undefined))
        .finally(() => ((this.#waiting = false), redraw()));
    }
    return token && this.#seen?.token === token ? this.#seen.outline : undefined;
  }
}
