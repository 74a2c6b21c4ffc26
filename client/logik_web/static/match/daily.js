/** What a game of the daily code adds to its page: how it went for the player and for the others, and a result to copy. */

import { dailyLines } from "../game/sharing.js";
import { _, number } from "../game/translation.js";
import { dailyTitle, duration, isolated, joined, rowCount, UNITS } from "../game/wording.js";
import { button, card, copied, link } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { classes, make, stateful } from "../ui/dom.js";

/** @import {DailyCode} from "../net/daily.js" */
/** @import {Match} from "../net/match.js" */
/** @import {Page} from "./page.js" */

const toToday = () => link("#daily", "button primary", _("Play today's code"));

/** For somebody else's game, which would give today's code away. @param {string} reason */
export const dailyFirst = (reason) => card(_("Today's code"), make("p", "", isolated(reason)), toToday());

/** @param {Page} page */
export function dailyNews({ match: { state }, daily }) {
  if (!state.daily || state.seat === null) return null;
  const title = dailyTitle(state.daily);
  if (!state.result) return make("p", "aside-note", joined(" · ", title, _("one try")));
  if (!daily?.standing?.others) return null;
  const { rows, streak, others } = daily.standing;
  const figures = make(
    "dl",
    "figures",
    figure(_("Rows"), rows ? number(rows) : "✕"),
    figure(_("Par"), number(others.par)),
    figure(_("Streak"), number(streak)),
  );
  const par = _("Par is what the strongest bot took.");
  return make(
    "section",
    { class: "card daily", "aria-label": title },
    make("h2", "", title),
    figures,
    histogram(others, rows),
    make("p", "quiet", joined(" ", par, daily.isToday && untilNext(daily))),
    !daily.isToday && toToday(),
  );
}

/** @param {string} label @param {string} value */
const figure = (label, value) => make("div", "", make("dt", "", label), make("dd", "", value));

/** @param {DailyCode} daily */
function untilNext({ nextIn }) {
  return nextIn && _("Next code in {time}.", { time: duration(Math.ceil(nextIn / UNITS.m) * UNITS.m) });
}

/** @param {DayResults} others @param {number | null} own the rows that the player took, if they cracked it */
function histogram({ cracked_in, uncracked }, own) {
  const counts = [...cracked_in, uncracked];
  const most = Math.max(...counts);
  if (most === 0) return make("p", "", _("You are the first to finish."));
  const bars = counts.map((count, index) => {
    const rows = index < cracked_in.length ? index + 1 : null;
    const label = joined(
      " · ",
      rows ? rowCount(rows) : _("Not cracked."),
      number(count),
      rows === own && _("Your result"),
    );
    const bar = make("span", { class: "bar-height", "--share": count / most });
    const drawn = [make("small", "", count > 0 && number(count)), bar, make("b", "", rows ? number(rows) : "✕")];
    return make("div", { class: classes(rows === own && "own"), role: "img", "aria-label": label }, drawn);
  });
  return make("figure", "", make("figcaption", "quiet", _("How the others did:")), make("div", "columns", bars));
}

export const copyResult = stateful(() => {
  let isCopied = false;
  /** @param {Match} match */
  async function copy({ state, client }) {
    const site = client.sharedRoot;
    const text = joined("\n", ...dailyLines(state), site && `${site}#daily`);
    isCopied = await copied(text);
    if (!isCopied) dialog(_("Copy result"), make("pre", "", text));
  }
  const attributes = { key: "copy", class: "primary", "aria-live": "polite" };
  return (/** @type {Match} */ match) =>
    button(isCopied ? _("Copied") : _("Copy result"), () => copy(match), attributes);
});
