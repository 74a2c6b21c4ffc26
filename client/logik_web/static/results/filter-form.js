/** The form above a history. Sending it goes to the address of that history. */

import { tables } from "../game/tables.js";
import { _, N_ } from "../game/translation.js";
import { Refusal } from "../net/socket.js";
import { asTyped, findPlayer, playerWithTag } from "../ui/find-player.js";
import { go } from "../ui/navigation.js";
import { field, form, link, optionsOf, select } from "../ui/old-controls.js";
import { make } from "../ui/old-dom.js";
import { historyPath, LONGEST_FILTER, narrows, problemWithDays } from "./filters.js";

/** @import {ScreenContext} from "../ui/navigation.js" */
/** @import {Filters} from "./filters.js" */

/** @param {ScreenContext} context @param {string} whose as for `historyPath` @param {Filters} filters those in force */
export function filterForm({ client, signal }, whose, filters) {
  const bots = optionsOf(tables.titles.bots).map(
    ([level, label]) => /** @type {[string, string]} */ ([level.toUpperCase(), label]),
  );
  const bot = select(_("Or a bot"), [["", "–"], ...bots]);
  const name = make("input", {
    placeholder: _("Name or tag"),
    autocomplete: "off",
    spellcheck: "false",
    dir: "auto",
    maxlength: LONGEST_FILTER,
  });
  const [from, to] = [filters.from, filters.to].map((value) =>
    make("input", { type: "date", max: "9999-12-31", value }),
  );
  name.oninput = () => {
    bot.value = "";
  };
  bot.onchange = () => {
    name.value = "";
  };
  if (bots.some(([tag]) => tag === filters.opponent)) bot.value = filters.opponent;
  else if (filters.opponent) showOpponent();

  /** The address has only their tag. The name joins it unless something has been typed by then. */
  async function showOpponent() {
    name.defaultValue = `#${filters.opponent}`;
    const known = await playerWithTag(client, filters.opponent, signal);
    if (known) name.defaultValue = asTyped(known);
  }

  /** @param {string} opponent */
  function apply(opponent) {
    const path = historyPath(whose, { opponent, from: from.value, to: to.value });
    if (path !== historyPath(whose, filters)) go(path);
  }

  async function submit() {
    const problem = problemWithDays({ from: from.value, to: to.value });
    if (problem) throw refusal(problem);
    if (!name.value.trim()) apply(bot.value);
    else if (name.value === name.defaultValue) apply(filters.opponent);
    else await lookUp();
  }

  async function lookUp() {
    const owner = {
      tag: whose.toLowerCase() || client.player?.tag,
      objection: N_("These are that player's own matches. Name an opponent."),
    };
    const found = await findPlayer(client, name.value, owner, signal);
    if (found) apply(found.tag);
  }

  const fields = make(
    "div",
    "filters",
    whose !== "everyone" && [field(_("Opponent"), name), field(_("Or a bot"), bot)],
    field(_("First day"), from),
    field(_("Last day"), to),
  );
  const clear = narrows(filters) && link(historyPath(whose), "", _("Clear the filters"));
  const actions = make("div", "buttons", make("button", "", _("Filter")), clear);
  return make("search", "card", form(submit, fields, actions));
}

/** A form shows it as it does the server's. @param {string} message */
const refusal = (message) => new Refusal({ code: "bad_message", message });
