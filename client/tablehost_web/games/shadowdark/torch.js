/** The party's lights, and their timer in the top bar. It counts down to the server's deadline by the server's clock. */
import { component, h, redraw } from "../../core/dom.js";
import { countdown } from "../../core/words.js";
import { button } from "../../ui/controls.js";
import { confirmed, openDialog, openMenu } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";

const WARNING_SECONDS = 600;

/** @type {Record<string, string>} */
const NAMES = { torch: "Torch", lantern: "Lantern", spell: "Light spell" };

/** @param {Table} table @returns {Json[]} */
const flamesOf = (table) => Object.values(table.view.flames);

/** What would be lost by taking an offer, as a question and its reason. @param {Table} table @param {Offer} offer */
function warningFor(table, { name, args }) {
  const lost = "What is left of the light that burns now is lost.";
  if (!table.view.table.torch.lit) return undefined;
  if (name === "torch.light") return ["Replace the torch?", lost];
  if (name === "torch.douse") return ["Put out every light?", lost];
  if (name === "light.snuff") return ["Put it out?", "It cannot be lit again."];
  if (name !== "light.kindle") return undefined;
  const others = flamesOf(table).filter(
    ({ bearer, kind }) => bearer !== args.creature || kind !== (args.kind ?? "torch"),
  );
  return others.length
    ? ["Light another?", "It shares the timer of the light that burns now, and goes out with it."]
    : ["Replace the light?", lost];
}

/** @param {Table} table @param {Offer} offer */
async function choose(table, offer) {
  const [title, text] = warningFor(table, offer) ?? [];
  if (!title || (await confirmed(title, text, offer.label))) await table.accept(offer);
}

/** @param {Table} table @returns {Offer[]} */
const kindling = (table) =>
  table.view.table.crawl.offers.filter((/** @type {Offer} */ { name }) => name === "light.kindle");

/** Such as “Light a torch (2 left)”. @param {Table} table @param {Offer} offer */
function kindlingLabel(table, { label, args }) {
  const several = new Set(kindling(table).map((offer) => offer.args.creature)).size > 1;
  const whose = several || table.isGm ? `${table.view.creatures[args.creature]?.name}: ` : "";
  return `${whose}${label} (${args.expect}${args.kind ? " oil" : ""} left)`;
}

/** Who holds what, and what more can be lit. @param {Table} table */
export function lightList(table) {
  const flames = flamesOf(table);
  return [
    flames.length > 0 &&
      h(
        "ul.list.flames",
        flames.map((flame) => flameRow(table, flame)),
      ),
    table.plays &&
      h(
        ".row.wrap",
        kindling(table).map((offer) =>
          button(kindlingLabel(table, offer), () => choose(table, offer), {
            key: offer.args.creature + offer.label,
            icon: "flame",
            small: true,
          }),
        ),
      ),
    !flames.length &&
      !kindling(table).length &&
      h("p.muted", table.plays ? "You have no torch, and no lantern with oil." : "Nobody holds a light."),
  ];
}

/** @param {Table} table @param {Json} flame */
function flameRow(table, { id, kind, bearer, offers }) {
  const where = bearer ? table.view.creatures[bearer]?.name : "On the ground";
  /** @type {Offer[]} */
  const own = table.plays ? offers : [];
  /** @param {Offer} offer */
  const item = (offer) => ({ label: offer.label, run: () => choose(table, offer) });
  const passes = own.filter(({ name }) => name === "light.pass");
  return h(
    "li.row.wrap",
    { key: id },
    icon(kind === "spell" ? "spark" : "flame"),
    h(".grow", h("strong", NAMES[kind]), h("small", where)),
    own.length > 0 &&
      h(
        ".row",
        passes.length > 0 &&
          button(
            bearer ? "Hand over" : "Pick up",
            (_, anchor) =>
              !bearer && passes.length === 1 ? table.accept(passes[0]) : openMenu(anchor, passes.map(item)),
            { small: true },
          ),
        own
          .filter((offer) => !passes.includes(offer))
          .map((offer) => button(offer.label, () => choose(table, offer), { key: offer.name, small: true })),
      ),
  );
}

/** @param {Table} table */
const openLights = (table) => openDialog("Light", () => lightList(table));

/** The map's flame button lights what a PC has, or shows what can be done with it. @param {Table} table @param {string[]} creatures */
export function toggleLight(table, creatures) {
  if (flamesOf(table).some(({ bearer }) => creatures.includes(bearer)))
    return Promise.resolve().then(() => void openLights(table));
  const ways = kindling(table).filter(({ args }) => creatures.includes(args.creature));
  if (!ways.length || creatures.some((id) => table.view.senses[id]?.light)) return undefined;
  return ways.length > 1 ? Promise.resolve().then(() => void openLights(table)) : choose(table, ways[0]);
}

/** A player with a PC lights torches from their gear only. @param {Table} table @returns {MenuItems} */
function torchMenu(table) {
  const hasPc = !table.isGm && table.all("creatures").some(({ owner }) => table.controls(owner));
  /** @type {Offer[]} */
  const offers = table.view.table.torch.offers;
  return [
    ...(hasPc ? kindling(table) : []).map((offer) => ({
      label: kindlingLabel(table, offer),
      run: () => choose(table, offer),
    })),
    ...(hasPc ? [] : offers).map((offer) => ({ label: offer.label, run: () => choose(table, offer) })),
    { label: "Who holds a light", run: () => openLights(table) },
  ];
}

export const torch = component((/** @type {{table: Table}} */ { table }, onRemove) => {
  const ticking = setInterval(() => table.view.table.torch.ends && redraw(), 500);
  onRemove(() => clearInterval(ticking));
  return () => {
    const { lit, hidden, ends, paused_with } = /** @type {any} */ (table.view.table.torch);
    const left = ends ? ends - table.now() : paused_with;
    const content = [
      icon(paused_with == null ? "flame" : "pause"),
      h("span", !lit ? "No light" : left == null ? "Lit" : countdown(left)),
      hidden && left != null && icon("hidden"),
    ];
    const props = { class: { lit, low: left != null && left <= WARNING_SECONDS }, title: "The torch" };
    if (!table.plays) return h("span.torch", props, content);
    return h(
      "button.torch",
      {
        ...props,
        "aria-haspopup": "menu",
        onclick: (_, anchor) => openMenu(anchor, torchMenu(table)),
      },
      content,
    );
  };
});
