/** The form that creates a tournament. It remembers what was typed and chosen. */

import { ensurePlayer } from "../account/dialogs.js";
import { Format } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, pgettext } from "../game/translation.js";
import { duration, UNITS } from "../game/wording.js";
import { tournamentPath } from "../net/address.js";
import { requestKey } from "../net/client.js";
import { ownRefusal } from "../net/socket.js";
import { tabStorage } from "../net/storage.js";
import { go, setTitle, untilNavigation } from "../ui/navigation.js";
import { field, form, LONGEST_TEXT, optionsOf, select } from "../ui/old-controls.js";
import { fill, make, setAttributes } from "../ui/old-dom.js";
import { ClockFields } from "./clock-fields.js";
import { GameFields, isCount } from "./game-fields.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

const PAUSES = [10, 30, UNITS.m, 2 * UNITS.m, 5 * UNITS.m, 15 * UNITS.m, UNITS.h, UNITS.d];

/** @param {ScreenContext} context */
export function newTournamentScreen({ client, main }) {
  const game = new GameFields();
  const clock = new ClockFields();
  const own = tournamentControls();
  const controls = Object.entries({ ...game.controls, ...clock.controls, ...own });
  const aboutFormat = make("p", "quiet whole");
  /** @type {Record<string, string>} */
  const saved = tabStorage.get("tournament setup", { pause: String(tables.pause) });
  for (const [name, control] of controls) control.value = saved[name] ?? control.value;
  let key = requestKey();

  function update() {
    const swiss = own.format.value === Format.SWISS;
    setAttributes(own.length, { disabled: !swiss });
    aboutFormat.textContent = swiss
      ? _("Players with equal points meet, and latecomers can join. Leave the rounds empty to suit the turnout.")
      : _("Everyone meets everyone once, and nobody can join after the start.");
    game.update();
    clock.update();
    tabStorage.set("tournament setup", Object.fromEntries(controls.map(([name, { value }]) => [name, value])));
    // The same choices keep their key, so that trying again after an outage finds what the first try made.
    key = requestKey();
  }

  async function create() {
    const request = {
      name: own.name.value.trim() || own.name.placeholder,
      format: own.format.value,
      rounds: readRounds(own.length),
      settings: { ...game.read(), ...clock.read() },
      pause: Number(own.pause.value),
      private: own.listed.value === "private",
      rated: own.rated.value === "yes",
      key,
    };
    const staying = untilNavigation();
    if (!(await ensurePlayer(client))) return;
    go(tournamentPath((await client.attempt("create_tournament", request, staying)).tournament));
  }

  const { variant, rows, mode, rounds, scoring } = game.controls;
  const whole = form(
    create,
    field(_("Name"), own.name),
    make(
      "div",
      "fields",
      field(_("Format"), own.format),
      field(pgettext("tournament", "Rounds"), own.length),
      aboutFormat,
    ),
    make(
      "div",
      "fields",
      field(_("Variant"), variant),
      field(_("Rows"), rows),
      game.rule,
      clock.elements,
      field(_("Mode"), mode),
      field(_("Match rounds"), rounds),
      field(_("Scoring"), scoring),
    ),
    make(
      "div",
      "fields pairs",
      field(_("Pause between rounds"), own.pause),
      field(_("Rating"), own.rated),
      field(_("Entry"), own.listed),
    ),
    make("button", "primary large", _("Create tournament")),
  );
  whole.noValidate = true;
  whole.addEventListener("input", update);
  whole.addEventListener("change", update);
  update();
  setTitle(_("New tournament"));
  fill(main, make("div", "column narrow", make("section", "card", make("h1", "", _("New tournament")), whole)));
}

function tournamentControls() {
  return {
    name: make("input", { autocomplete: "off", dir: "auto", maxlength: LONGEST_TEXT, placeholder: _("Club night") }),
    format: select(_("Format"), optionsOf(tables.titles.formats)),
    length: make("input", { type: "number", min: 1, max: tables.most.swissRounds, placeholder: _("auto") }),
    pause: select(
      _("Pause between rounds"),
      PAUSES.map((seconds) => [String(seconds), duration(seconds)]),
    ),
    rated: select(_("Rating"), [
      ["no", pgettext("tournament", "unrated")],
      ["yes", pgettext("tournament", "rated")],
    ]),
    listed: select(_("Entry"), [
      ["open", pgettext("tournament", "open: listed in the lobby")],
      ["private", pgettext("tournament", "private: only by its link")],
    ]),
  };
}

/** Null leaves it to the server. @param {HTMLInputElement} input */
function readRounds({ disabled, value, validity }) {
  if (disabled || (!value && !validity.badInput)) return null;
  const most = tables.most.swissRounds;
  if (!isCount(Number(value), most)) throw ownRefusal("bad_settings", N_("A Swiss has 1 to {most} rounds."), { most });
  return Number(value);
}
