/** The form that starts a match. It remembers the last choices. */

import { tables } from "../game/tables.js";
import { codeRule, count, UNITS } from "../game/wording.js";
import { requestKey } from "../net/client.js";
import { tab } from "../net/saved.js";
import { named } from "./account.js";
import { card, field, form, select } from "./controls.js";
import { h, set } from "./dom.js";
import { goToMatch } from "./navigation.js";
import { seek } from "./seeking.js";

/** @import {Client} from "../net/client.js" */

/** @type {Record<string, {verb: string, about: string, timed: boolean}>} */
const OPPONENTS = {
  Anyone: { verb: "Quick play", about: "A rated match with whoever picks the same settings.", timed: true },
  Friend: { verb: "Create invitation", about: "You get a link to send. It needs nothing installed.", timed: true },
  Bot: { verb: "Play the bot", about: "A bot sees only what you would in its seat.", timed: false },
  Solo: { verb: "Play solo", about: "Crack a code that the server draws.", timed: false },
};

/** @param {number} value @param {number} min @param {number} [max] */
const number = (value, min, max) => h("input", { type: "number", required: true, value, min, max, step: min });

/** @param {Client} client */
export function setup(client) {
  const radios = Object.keys(OPPONENTS).map((value) => h("input", { type: "radio", name: "opponent", value }));
  const controls = {
    variant: select("Variant", Object.keys(tables.variants)),
    mode: select(
      "Mode",
      tables.modes.filter((mode) => mode !== "solo"),
    ),
    rows: number(Object.values(tables.variants)[0].rules.rows, 1, tables.most.rows),
    rounds: number(2, 2, tables.most.rounds),
    scoring: select("Scoring", tables.scorings),
    time: number(tables.clock / UNITS.m, 1),
    unit: select("Clock", [UNITS.m, UNITS.s, UNITS.h, UNITS.d, 0].map(String), [
      "minutes a move",
      "seconds a move",
      "hours a move",
      "days a move",
      "no clock",
    ]),
    level: select("Level", tables.levels),
    listed: select("Invitation", ["private", "open"], ["private: only by its link", "open: listed in the lobby"]),
  };
  const { variant, mode, rows, rounds, scoring, time, unit, level, listed } = controls;
  const [about, rule, start] = [h("p", "quiet"), h("p", "quiet whole"), h("button", "primary large")];
  const opponent = () => radios.find((radio) => radio.checked)?.value ?? "Anyone";

  /** @type {Record<string, string>} */
  const saved = tab.get("setup", {});
  for (const [name, control] of Object.entries(controls)) control.value = saved[name] ?? control.value;
  for (const radio of radios) radio.checked = radio.value === (saved.opponent ?? "Anyone");

  function update() {
    const alternating = opponent() !== "Solo" && mode.value === "alternating";
    /** @type {[HTMLElement, boolean][]} */
    const shown = [
      [mode, opponent() !== "Solo"],
      [rounds, alternating],
      [scoring, alternating],
      [time, unit.value !== "0"],
      [level, opponent() === "Bot"],
      [listed, opponent() === "Friend"],
    ];
    for (const [control, applies] of shown) set(control, { disabled: !applies });
    const { rules, codes } = tables.variants[variant.value];
    rule.textContent = `${codeRule(rules)} There are ${count(codes, "code")}.`;
    about.textContent = OPPONENTS[opponent()].about;
    start.textContent = OPPONENTS[opponent()].verb;
    const values = Object.entries(controls).map(([name, control]) => [name, control.value]);
    tab.set("setup", { ...Object.fromEntries(values), opponent: opponent() });
  }

  async function begin() {
    const settings = {
      variant: variant.value,
      mode: mode.disabled ? "solo" : mode.value,
      rows: Number(rows.value),
      rounds: rounds.disabled ? null : Number(rounds.value),
      scoring: scoring.disabled ? null : scoring.value,
      clock: time.disabled ? null : Number(time.value) * Number(unit.value),
    };
    if (opponent() === "Anyone") return seek(client, settings);
    const request = {
      settings,
      key: requestKey(),
      bot: level.disabled ? null : level.value,
      private: !listed.disabled && listed.value === "private",
    };
    if (await named(client)) goToMatch((await client.request("create", request)).match);
  }

  variant.onchange = () => {
    rows.value = String(tables.variants[variant.value].rules.rows);
  };
  for (const radio of radios) {
    radio.onchange = () => {
      if (OPPONENTS[radio.value].timed === time.disabled) unit.value = time.disabled ? String(UNITS.m) : "0";
    };
  }
  const whole = form(
    begin,
    h(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": "Opponent" },
      radios.map((radio) => h("label", "", radio, radio.value)),
    ),
    about,
    h(
      "div",
      "fields",
      field("Variant", variant),
      field("Rows", rows),
      rule,
      field("Time", time),
      field("Clock", unit),
      field("Mode", mode),
      field("Rounds", rounds),
      field("Scoring", scoring),
      field("Level", level),
      field("Invitation", listed),
    ),
    start,
  );
  whole.addEventListener("change", update);
  update();
  return card("New match", whole);
}
