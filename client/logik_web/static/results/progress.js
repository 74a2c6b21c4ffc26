/** Whether a player is improving: their latest games against those before. */

import { _, number } from "../game/translation.js";
import { decimal, joined, percent, variantTitle } from "../game/wording.js";
import { card, table, tableRow } from "../ui/controls.js";
import { make } from "../ui/dom.js";

/** @param {Progress | null} progress */
export function progressCard(progress) {
  const title = _("Your progress");
  if (!progress) return card(title, make("p", "quiet", _("Finish a game with no coach, and it shows here.")));
  const { variant, latest, before, pending } = progress;
  const forms = before.games > 0 ? [latest, before] : [latest];
  const headings = [variantTitle(variant), _("Latest games"), _("Those before")].slice(0, 1 + forms.length);
  const lines = [
    tableRow(_("Games"), ...forms.map(({ games }) => number(games))),
    tableRow(_("Mean rows"), ...forms.map(({ rows }) => (rows === null ? "–" : decimal(rows, 1)))),
    tableRow(_("Skill"), ...forms.map(({ skill }) => (skill === null ? "–" : percent(skill)))),
  ];
  const key = _("Fewer rows is better. Skill is how near your guesses came to the best.");
  return card(
    title,
    table(headings, lines),
    make("p", "quiet", joined(" ", key, pending && _("Your skill is still being worked out."))),
  );
}
