/** The form that starts a match. It remembers the last choices. */

import { ensurePlayer } from "../account/dialogs.js";
import { tables } from "../game/tables.js";
import { codeRule, count, UNITS } from "../game/wording.js";
import { requestKey } from "../net/client.js";
import { Refusal } from "../net/socket.js";
import { tabStorage } from "../net/storage.js";
import { card, field, form, select } from "../ui/controls.js";
import { make, setAttributes } from "../ui/dom.js";
import { goToMatch, untilNavigation } from "../ui/navigation.js";
import { joinQueue } from "./queue.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

/**
 * People share one clock and the server's opponents another, so that a look at one kind leaves the other's as it was.
 * @type {Record<string, {label: string, verb: string, about: string, kind: "person" | "server"}>}
 */
const OPPONENTS = {
  anyone: {
    label: "Anyone",
    verb: "Quick play",
    about: "A rated match with whoever picks the same settings.",
    kind: "person",
  },
  friend: {
    label: "Friend",
    verb: "Create invitation",
    about: "You get a link to send. It needs nothing installed.",
    kind: "person",
  },
  bot: { label: "Bot", verb: "Play the bot", about: "A bot sees only what you would in its seat.", kind: "server" },
  solo: { label: "Solo", verb: "Play solo", about: "Crack a code that the server draws.", kind: "server" },
};

const { most } = tables;
const USUAL_CLOCKS = {
  person: { time: String(tables.clock / UNITS.m), unit: String(UNITS.m) },
  server: { time: String(tables.clock / UNITS.m), unit: "0" },
};

/** @param {number} value @param {number} min @param {number} [max] */
const number = (value, min, max) => make("input", { type: "number", required: true, value, min, max, step: min });

/** A number field takes `1e30`, `-1`, `2.5` and nothing at all. @param {Terms} settings */
function check({ rows, rounds, clock }) {
  /** @param {number} value @param {number} limit */
  const within = (value, limit) => Number.isInteger(value) && value >= 1 && value <= limit;
  /** @param {string} message */
  const refusal = (message) => new Refusal({ code: "bad_settings", message });
  if (!within(rows, most.rows)) throw refusal(`A board has 1 to ${most.rows} rows.`);
  if (clock !== null && !within(clock, most.clock)) {
    throw refusal(`The time for a move must be between 1 second and ${most.clock / UNITS.d} days.`);
  }
  if (rounds !== null && !within(rounds / 2, most.rounds / 2)) {
    throw refusal(`Rounds must be an even number from 2 to ${most.rounds}.`);
  }
}

/** @param {Client} client */
export function newMatchForm(client) {
  const radios = Object.keys(OPPONENTS).map((value) => make("input", { type: "radio", name: "opponent", value }));
  const controls = {
    variant: select("Variant", Object.keys(tables.variants)),
    mode: select(
      "Mode",
      tables.modes.filter((mode) => mode !== "solo"),
    ),
    rows: number(Object.values(tables.variants)[0].rules.rows, 1, most.rows),
    rounds: number(2, 2, most.rounds),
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
  const [about, rule, start] = [make("p", "quiet"), make("p", "quiet whole"), make("button", "primary large")];
  const opponent = () => radios.find((radio) => radio.checked)?.value ?? "anyone";

  /** @type {Record<string, string>} */
  const saved = tabStorage.get("setup", {});
  for (const [name, control] of Object.entries(controls)) control.value = saved[name] ?? control.value;
  for (const radio of radios) radio.checked = radio.value === (saved.opponent?.toLowerCase() ?? "anyone");
  const clocks = { ...tabStorage.get("clocks", USUAL_CLOCKS) };
  let key = requestKey();

  function update() {
    const alternating = opponent() !== "solo" && mode.value === "alternating";
    /** @type {[HTMLElement, boolean][]} */
    const shown = [
      [mode, opponent() !== "solo"],
      [rounds, alternating],
      [scoring, alternating],
      [time, unit.value !== "0"],
      [level, opponent() === "bot"],
      [listed, opponent() === "friend"],
    ];
    for (const [control, applies] of shown) setAttributes(control, { disabled: !applies });
    const { rules, codes } = tables.variants[variant.value];
    rule.textContent = `${codeRule(rules)} There are ${count(codes, "code")}.`;
    about.textContent = OPPONENTS[opponent()].about;
    start.textContent = OPPONENTS[opponent()].verb;
    const values = Object.entries(controls).map(([name, control]) => [name, control.value]);
    tabStorage.set("setup", { ...Object.fromEntries(values), opponent: opponent() });
    clocks[OPPONENTS[opponent()].kind] = { time: time.value, unit: unit.value };
    tabStorage.set("clocks", clocks);
    // The same choices keep their key, so that trying again after an outage finds the match that the first try made.
    key = requestKey();
  }

  async function begin() {
    const settings = {
      variant: variant.value,
      mode: mode.disabled ? "solo" : mode.value,
      rows: Number(rows.value),
      rounds: rounds.disabled ? null : Number(rounds.value),
      scoring: scoring.disabled ? null : scoring.value,
      clock: time.disabled ? null : Math.round(Number(time.value) * Number(unit.value)),
    };
    check(settings);
    if (opponent() === "anyone") return joinQueue(client, settings);
    const request = {
      settings,
      key,
      bot: level.disabled ? null : level.value,
      private: !listed.disabled && listed.value === "private",
    };
    if (await ensurePlayer(client)) goToMatch((await client.attempt("create", request, untilNavigation())).match);
  }

  variant.onchange = () => {
    rows.value = String(tables.variants[variant.value].rules.rows);
  };
  for (const radio of radios) {
    radio.onchange = () => {
      const clock = clocks[OPPONENTS[radio.value].kind];
      time.value = clock.time;
      unit.value = clock.unit;
    };
  }
  const whole = form(
    begin,
    make(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": "Opponent" },
      radios.map((radio) => make("label", "", radio, OPPONENTS[radio.value].label)),
    ),
    about,
    make(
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
  whole.noValidate = true;
  whole.addEventListener("change", update);
  update();
  return card("New match", whole);
}
