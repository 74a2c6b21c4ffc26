/** The rows of an analysis that are worth trying again. */

const MISTAKES = ["missed_only_code", "probed_too_late", "wasted_row", "weak_guess"];

/** @param {Remark} remark */
export const isMistake = ({ kind }) => MISTAKES.includes(kind);

/** A guess is judged before its hint is known, but nobody would trade the one that cracked the code. @param {RowAnalysis} row */
export const betterThan = ({ black, guess, better }) => (black === guess.length ? null : better);

/**
 * Luck can crowd all of a player's mistakes out of the story. They are then told their costliest too.
 * @param {Analysis} analysis @param {number | null} seat the viewer's @returns {Remark[]}
 */
export function storyFor({ story, boards }, seat) {
  if (seat === null || story.some((each) => each.seat === seat && isMistake(each))) return story;
  const own = boards.filter(({ breaker }) => breaker === seat);
  const played = own.flatMap(({ round, rows }) => rows.map((row, index) => ({ ...row, round, turn: index + 1 })));
  const [worst] = played.filter(betterThan).sort((a, b) => b.lost_points - a.lost_points || b.lost_rows - a.lost_rows);
  if (!worst) return story;
  const { round, turn, before, after } = worst;
  const told = story.filter((each) => each.turn && (each.round - round || each.turn - turn) <= 0).length;
  const remark = { kind: "weak_guess", seat, round, turn, before, after, chance: 0 };
  return [...story.slice(0, told), remark, ...story.slice(told)];
}
