/** The form above a history. Sending it goes to the address of that history. */

import { tables } from "../game/tables.js";
import { _, N_ } from "../game/translation.js";
import { botName } from "../game/wording.js";
import { Refusal } from "../net/socket.js";
import { field, form, link, select } from "../ui/controls.js";
import { make, redraw } from "../ui/dom.js";
import { asTyped, findPlayer, playerWithTag } from "../ui/find-player.js";
import { go } from "../ui/navigation.js";
import { historyPath, LONGEST_FILTER, narrows, problemWithDays } from "./filters.js";

/** @import {Attributes} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */
/** @import {Filters} from "./filters.js" */

/**
 * Gives the view.
 * @param {ScreenContext} context @param {string} whose as for `historyPath` @param {Filters} filters those in force
 */
export function filterForm({ client, signal }, whose, filters) {
  const isBot = Object.hasOwn(tables.levelByTag, filters.opponent);
  /** How the opponent in force is written. The address has only their tag. */
  let written = filters.opponent && !isBot ? `#${filters.opponent}` : "";
  const typed = { name: written, bot: isBot ? filters.opponent : "", from: filters.from, to: filters.to };

  async function addName() {
    const known = await playerWithTag(client, filters.opponent, signal);
    if (!known || typed.name !== written) return;
    written = asTyped(known);
    typed.name = written;
    redraw();
  }

  /** It is undefined if the question of which player is meant was dismissed. */
  async function opponentMeant() {
    if (!typed.name.trim()) return typed.bot;
    if (typed.name === written) return filters.opponent;
    const objection = N_("These are that player's own matches. Name an opponent.");
    const owner = { tag: whose.toLowerCase() || client.player?.tag, objection };
    return (await findPlayer(client, typed.name, owner, signal))?.tag;
  }

  async function submit() {
    const problem = problemWithDays(typed);
    if (problem) throw refusal(problem);
    const opponent = await opponentMeant();
    const path = historyPath(whose, { opponent, from: typed.from, to: typed.to });
    if (opponent !== undefined && path !== historyPath(whose, filters)) go(path);
  }

  /** @param {keyof typeof typed} name @param {Partial<typeof typed>} [cleared] @returns {Attributes} */
  const bound = (name, cleared) => ({
    value: typed[name],
    oninput: ({ target }) => Object.assign(typed, cleared, { [name]: target.value }),
  });

  function opponentFields() {
    const text = { autocomplete: "off", spellcheck: "false", dir: "auto", maxlength: LONGEST_FILTER };
    /** @type {[string, string][]} */
    const bots = Object.entries(tables.levelByTag).map(([tag, level]) => [tag, botName(level)]);
    return [
      field(_("Opponent"), make("input", { ...text, placeholder: _("Name or tag"), ...bound("name", { bot: "" }) })),
      field(_("Or a bot"), select(_("Or a bot"), [["", "–"], ...bots], bound("bot", { name: "" }))),
    ];
  }

  if (written) addName();
  return () => {
    const day = { type: "date", max: "9999-12-31" };
    const fields = make(
      "div",
      "filters",
      whose !== "everyone" && opponentFields(),
      field(_("First day"), make("input", { ...day, ...bound("from") })),
      field(_("Last day"), make("input", { ...day, ...bound("to") })),
    );
    const clear = narrows(filters) && link(historyPath(whose), "", _("Clear the filters"));
    return make("search", "card", form(submit, fields, make("div", "buttons", make("button", "", _("Filter")), clear)));
  };
}

/** A form shows it as it does the server's. @param {string} message */
const refusal = (message) => new Refusal({ code: "bad_message", message });
