/** The form that starts a match. It remembers the last choices. */

import { ensurePlayer } from "../account/dialogs.js";
import { Level, Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, ngettext, translate } from "../game/translation.js";
import { codeRule, joined, SCORINGS, UNITS } from "../game/wording.js";
import { requestKey } from "../net/client.js";
import { ownRefusal } from "../net/socket.js";
import { tabStorage } from "../net/storage.js";
import { card, field, form, modeSelect, optionsOf, select, variantSelect } from "../ui/controls.js";
import { make, setAttributes } from "../ui/dom.js";
import { goToMatch, untilNavigation } from "../ui/navigation.js";
import { joinQueue } from "./queue.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

/**
 * Each kind of opponent has a clock of its own, so that a look at one kind leaves the others' as they were.
 * @type {Record<string, {label: string, verb: string, about: string, kind: "queue" | "person" | "server"}>}
 */
const OPPONENTS = {
  anyone: {
    label: N_("Anyone"),
    verb: N_("Quick play"),
    about: N_("A rated match with whoever picks the same settings."),
    kind: "queue",
  },
  friend: {
    label: N_("Friend"),
    verb: N_("Create invitation"),
    about: N_("You get a link to send. It needs nothing installed."),
    kind: "person",
  },
  bot: {
    label: N_("Bot"),
    verb: N_("Play the bot"),
    about: N_("A bot sees only what you would in its seat."),
    kind: "server",
  },
  solo: { label: N_("Solo"), verb: N_("Play solo"), about: N_("Crack a code that the server draws."), kind: "server" },
};

/** Version 1.0.0 saved an opponent under these names. @type {Record<string, string>} */
const OLD_OPPONENTS = { Anyone: "anyone", Friend: "friend", Bot: "bot", Solo: "solo" };
const LEVELS = { [Level.EASY]: N_("easy"), [Level.MEDIUM]: N_("medium"), [Level.HARD]: N_("hard") };
const LISTINGS = { private: N_("private: only by its link"), open: N_("open: listed in the lobby") };

/** By their length in seconds. */
const CLOCK_UNITS = {
  [UNITS.m]: N_("minutes a move"),
  [UNITS.s]: N_("seconds a move"),
  [UNITS.h]: N_("hours a move"),
  [UNITS.d]: N_("days a move"),
  0: N_("no clock"),
};

function usualClocks() {
  const time = String(tables.clock / UNITS.m);
  return {
    queue: { time, unit: String(UNITS.m) },
    person: { time, unit: String(UNITS.m) },
    server: { time, unit: "0" },
  };
}

/** @param {number} value @param {number} min @param {number} [max] */
const numberInput = (value, min, max) => make("input", { type: "number", required: true, value, min, max, step: min });

/** A number field takes `1e30`, `-1`, `2.5` and nothing at all. @param {Terms} settings */
function check({ rows, rounds, clock }) {
  const { most } = tables;
  /** @param {number} value @param {number} limit */
  const within = (value, limit) => Number.isInteger(value) && value >= 1 && value <= limit;

  if (!within(rows, most.rows))
    throw ownRefusal("bad_settings", N_("A board has 1 to {most} rows."), { most: most.rows });
  if (clock !== null && !within(clock, most.clock)) {
    throw ownRefusal("bad_settings", N_("The time for a move must be between 1 second and 14 days."));
  }
  if (rounds !== null && !within(rounds / 2, most.rounds / 2)) {
    throw ownRefusal("bad_settings", N_("Rounds must be an even number from 2 to {most}."), { most: most.rounds });
  }
}

/** @param {Client} client */
export function newMatchForm(client) {
  const { most } = tables;
  const radios = Object.keys(OPPONENTS).map((value) => make("input", { type: "radio", name: "opponent", value }));
  const controls = {
    variant: variantSelect(),
    mode: modeSelect(),
    rows: numberInput(Object.values(tables.variants)[0].rules.rows, 1, most.rows),
    rounds: numberInput(2, 2, most.rounds),
    scoring: select(_("Scoring"), optionsOf(SCORINGS)),
    time: numberInput(tables.clock / UNITS.m, 1),
    unit: select(_("Clock"), optionsOf(CLOCK_UNITS, [UNITS.m, UNITS.s, UNITS.h, UNITS.d, 0].map(String))),
    level: select(_("Level"), optionsOf(LEVELS)),
    listed: select(_("Invitation"), optionsOf(LISTINGS)),
  };
  const { variant, mode, rows, rounds, scoring, time, unit, level, listed } = controls;
  const about = make("p", "quiet");
  const rule = make("p", "quiet whole");
  const start = make("button", "primary large");
  const opponent = () => radios.find((radio) => radio.checked)?.value ?? "anyone";

  const terms = Object.entries({ variant, mode, rows, rounds, scoring });
  const termsShown = () => Object.fromEntries(terms.map(([name, control]) => [name, control.value]));
  /** A queued match is rated, so it takes nothing that was chosen for another opponent. */
  let queueTerms = tabStorage.get("queue-terms", termsShown());
  /** What those replaced in the form, which comes back unless the player changes them. @type {Record<string, string>} */
  let setAside = {};

  /** @type {Record<string, string>} */
  const saved = tabStorage.get("setup", {});
  for (const [name, control] of Object.entries(controls)) control.value = saved[name] ?? control.value;
  const savedOpponent = OLD_OPPONENTS[saved.opponent] ?? saved.opponent ?? "anyone";
  for (const radio of radios) radio.checked = radio.value === savedOpponent;
  const clocks = { ...usualClocks(), ...tabStorage.get("clocks", {}) };
  let key = requestKey();

  function update() {
    const alternating = opponent() !== "solo" && mode.value === Mode.ALTERNATING;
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
    const { codes } = tables.variants[variant.value];
    rule.textContent = joined(
      " ",
      codeRule(variant.value),
      ngettext("There is {count} code.", "There are {count} codes.", codes),
    );
    about.textContent = translate(OPPONENTS[opponent()].about);
    start.textContent = translate(OPPONENTS[opponent()].verb);
    const values = Object.entries(controls).map(([name, control]) => [name, control.value]);
    tabStorage.set("setup", { ...Object.fromEntries(values), opponent: opponent() });
    clocks[OPPONENTS[opponent()].kind] = { time: time.value, unit: unit.value };
    tabStorage.set("clocks", clocks);
    if (opponent() === "anyone") queueTerms = termsShown();
    tabStorage.set("queue-terms", queueTerms);
    // The same choices keep their key, so that trying again after an outage finds the match that the first try made.
    key = requestKey();
  }

  async function begin() {
    const settings = {
      variant: variant.value,
      mode: mode.disabled ? Mode.SOLO : mode.value,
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
  for (const [, control] of terms) {
    control.addEventListener("change", () => {
      setAside = {};
    });
  }
  for (const radio of radios) {
    radio.onchange = () => {
      const queuing = radio.value === "anyone";
      const restored = queuing ? queueTerms : setAside;
      setAside = queuing ? termsShown() : {};
      for (const [name, control] of terms) control.value = restored[name] ?? control.value;
      const clock = clocks[OPPONENTS[radio.value].kind];
      time.value = clock.time;
      unit.value = clock.unit;
    };
  }
  const whole = form(
    begin,
    make(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": _("Opponent") },
      radios.map((radio) => make("label", "", radio, translate(OPPONENTS[radio.value].label))),
    ),
    about,
    make(
      "div",
      "fields",
      field(_("Variant"), variant),
      field(_("Rows"), rows),
      rule,
      field(_("Time"), time),
      field(_("Clock"), unit),
      field(_("Mode"), mode),
      field(_("Rounds"), rounds),
      field(_("Scoring"), scoring),
      field(_("Level"), level),
      field(_("Invitation"), listed),
    ),
    start,
  );
  whole.noValidate = true;
  whole.addEventListener("change", update);
  update();
  return card(_("New match"), whole);
}
