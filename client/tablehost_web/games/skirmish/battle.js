/** The battle: the teams on the left, the board in the middle, the log on the right. */
import { component, h } from "../../core/dom.js";
import { humanize, signed } from "../../core/words.js";
import { button, chip, findOffer, meter, offerButton } from "../../ui/controls.js";
import { isNarrow, workspace } from "../../ui/workspace.js";
import { feed } from "../../table/feed.js";
import { board, placed, same, tileOf, zoomButton } from "./board.js";
import { latestOrder } from "./cards.js";
import { figure } from "./pieces.js";
import { Selection } from "./selection.js";
import { handOverScreen, headline, isHotSeat, seatName, victoryScreen, watcherNotice } from "./status.js";
import { teamsPane, unitStats } from "./teams.js";

export const battlePage = component((/** @type {{table: Table, rules: Json}} */ { table }) => {
  const selection = new Selection(table);
  /** The latest turn that someone at this screen has said they are ready for. */
  let begun = table.view.table.match.turn;
  let dismissed = 0;

  /** @param {Json} match */
  function curtain(match) {
    if (match.winner)
      return dismissed !== match.number && victoryScreen(table, () => void (dismissed = match.number));
    if (table.past) return null;
    dismissed = 0; // After a rewind, the same match can end again.
    const opening = match.round === 1 && match.active_team === "alpha";
    if (opening || !isHotSeat(table)) begun = match.turn;
    return begun !== match.turn && handOverScreen(table, () => void (begun = match.turn));
  }

  /** @param {Json} rules */
  function battle(rules) {
    const over = curtain(table.view.table.match);
    return h(
      ".battle",
      { onkeydown: (event) => event.key === "Escape" && selection.pick(selection.unitId) },
      headline(table, zoomButton()),
      watcherNotice(table),
      h(
        ".arena",
        h(
          ".arena-body",
          { inert: Boolean(over) },
          battlefield(selection, rules),
          h(".command-bar", !over && [unitPanel(selection, rules), turnButtons(selection)]),
        ),
        over,
      ),
    );
  }

  return ({ rules }) => {
    selection.follow();
    const alert = selection.ready.length > 0;
    const hint = "Every move and blow is logged here.";
    return workspace([
      {
        width: "minmax(0, 1fr)",
        panes: [{ id: "battle", label: "Battle", icon: "sword", alert, draw: () => battle(rules) }],
      },
      {
        width: "clamp(250px, 20vw, 300px)",
        panes: [{ id: "teams", label: "Teams", icon: "people", draw: () => teamsPane(selection, rules) }],
      },
      {
        width: "clamp(240px, 20vw, 320px)",
        panes: [{ id: "cards", label: "Log", icon: "chat", draw: () => feed({ table, hint }) }],
      },
    ]);
  };
});

/** @param {Selection} selection @param {Json} rules */
function battlefield(selection, rules) {
  const { table, units, previews, mode, aim } = selection;
  const orders = new Map(selection.orders.map((order) => [String(selection.tileOf(order)), order]));
  const blast = mode === "area_damage" && orders.has(String(aim)) ? aim : undefined;
  const ready = selection.ready;
  return board({
    field: table.view.table.battlefield,
    rules,
    zoned: mode === "deploy",
    follows: selection.unit?.at,
    onarrow: (at) => void (selection.aim = at),
    props: {
      onpointerover(event) {
        if (event.pointerType === "mouse") selection.aim = tileOf(/** @type {Element} */ (event.target));
      },
    },
    tile(at) {
      const order = orders.get(String(at));
      const unit = units.find((one) => same(one.at, at));
      const effects = Object.entries(order?.effects ?? {}).filter(([, change]) => change);
      return {
        "data-order": order && (order.args.ability ?? order.name.replace("unit.", "")),
        class: { blast: blast && Math.abs(at[0] - blast[0]) + Math.abs(at[1] - blast[1]) <= 1 },
        "aria-pressed": unit && unit === selection.unit,
        says: [
          unit && `${unit.name}, ${unit.team} ${unit.archetype}, health ${unit.health}`,
          order?.label,
          ...effects.map(([id, change]) => `${table.view.units[id].name} ${signed(change)}`),
        ],
        onclick: () => selection.click(at, order),
      };
    },
    above: units.map((unit) => piece(selection, unit, previews[unit.id], ready.includes(unit))),
  });
}

/** @param {Selection} selection @param {Entity} unit @param {number | undefined} change @param {boolean} ready */
function piece(selection, unit, change, ready) {
  const spent = unit.moved && (unit.acted || (!ready && selection.offersOf(unit).length > 0));
  const lethal = change !== undefined && unit.health + change <= 0;
  return h(
    ".piece",
    {
      key: unit.id,
      "data-unit": unit.id,
      "data-team": unit.team,
      class: { picked: unit === selection.unit, spent, buffed: unit.buffed },
      style: placed(unit.at),
    },
    figure(unit),
    h("b.health", unit.health),
    meter(unit.health, unit.max_health, 2 * unit.health > unit.max_health ? "healthy" : "bloodied"),
    change !== undefined &&
      h(
        "b.preview",
        { class: { harm: change < 0 } },
        selection.mode === "buff" ? "Buff" : signed(change),
        lethal && " KO",
      ),
  );
}

/** @param {Selection} selection @param {Json} rules */
function unitPanel(selection, rules) {
  const { unit, mode, table } = selection;
  if (!unit) {
    const mine = findOffer({ offers: selection.offersOf(table.view.table.match) }, "turn.end");
    return h(
      ".unit-panel",
      h("p.muted", mine ? "Every unit is done. End your turn." : "Pick a unit to see its numbers."),
      !mine && isNarrow() && latestOrder(table),
    );
  }
  /** @param {string} name @param {string} label */
  const modeChip = (name, label) =>
    chip(label, mode === name, () => selection.pick(unit.id, mode === name ? "orders" : name), {
      key: name,
      disabled: !selection.ordersIn(name).length,
    });
  const commanded = selection.offersOf(unit).length > 0;
  return h(
    ".unit-panel",
    h(
      ".row",
      figure(unit),
      h(".grow", h("strong", unit.name), " ", h("span.muted", humanize(unit.archetype)), unitStats(unit)),
    ),
    h(
      ".row.wrap",
      commanded && [
        unit.abilities.map((/** @type {string} */ name) =>
          modeChip(name, rules.abilities[name].name + (unit.resting === name ? " (next turn)" : "")),
        ),
        selection.ordersIn("deploy").length > 0 && modeChip("deploy", "Redeploy"),
      ],
      h(
        "small.hint",
        { role: "status" },
        commanded ? hint(selection, rules) : rules.archetypes[unit.archetype].role,
      ),
    ),
  );
}

/** @param {Selection} selection @param {Json} rules */
function hint({ mode, orders, aim }, rules) {
  if (mode === "deploy") return "Pick a tile in your zone. This is free before your first action.";
  if (mode === "area_damage" && aim) return `${rules.abilities[mode].text} Pick the tile to strike.`;
  if (mode !== "orders") return rules.abilities[mode].text;
  const [moves, attacks] = ["unit.move", "unit.attack"].map((name) => findOffer({ offers: orders }, name));
  if (moves) return attacks ? "Pick a dot to move, or a marked enemy to attack." : "Pick a dot to move.";
  return attacks ? "Pick a marked enemy to attack." : "No enemy is in range.";
}

/** @param {Selection} selection */
function turnButtons(selection) {
  const { table } = selection;
  const match = table.view.table.match;
  const offers = { offers: selection.offersOf(match) };
  const [end, undo] = ["turn.end", "turn.undo"].map((name) => findOffer(offers, name));
  if (match.winner) {
    const rematch = findOffer(offers, "match.rematch");
    return h(".turn-buttons", rematch && offerButton(table, rematch, { primary: true }));
  }
  const name = seatName(table, match.active_team);
  return h(
    ".turn-buttons",
    end
      ? [
          button("Take back", () => undo && selection.takeBack(undo), { icon: "undo", disabled: !undo }),
          offerButton(table, end, { primary: true }),
        ]
      : table.plays &&
          findOffer(match, "turn.end") &&
          button(`Act for ${name}`, () => void (selection.actingFor = true), { small: true }),
  );
}
