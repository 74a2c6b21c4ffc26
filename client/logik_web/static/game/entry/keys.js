/** What each key does. One character is a printable key, and the others have the names that a browser gives them. */

import { objection } from "../pegs.js";
import { tables } from "../tables.js";
import { _, ngettext } from "../translation.js";
import { readWord, shownWord } from "../words.js";
import { cleared, copyRow, edited, erase, pastHeld, put, withNotes } from "./edits.js";
import { write } from "./notes.js";
import { earlierRows, isCommand, newRow, pegsOf, slotsOf, turnOf, warnedRow } from "./state.js";
import { approve, takeBack } from "./turns.js";
import { takePegs } from "./typed-pegs.js";

/** @import {Entry} from "./state.js" */

/** @type {Record<string, (entry: Entry) => Entry>} */
const KEYS = {
  Enter: enter,
  Escape: clearOrTakeBack,
  Backspace: (entry) => (entry.text ? { ...entry, text: entry.text.replace(/.$/su, ""), problem: "" } : erase(entry)),
  Delete: removeAtCursor,
  ArrowLeft: (entry) => pick(entry, entry.cursor - 1),
  ArrowRight: (entry) => pick(entry, entry.cursor + 1),
  Home: (entry) => pick(entry, 0),
  End: (entry) => pick(entry, entry.rules.pegs),
  ArrowUp: (entry) => recall(entry, 1),
  ArrowDown: (entry) => recall(entry, -1),
};

/** @param {string} key */
export const isPrintable = (key) => [...key].length === 1;

/** Whether the entry has a use for it. @param {string} key */
export const isEntryKey = (key) => isPrintable(key) || key in KEYS || key in tables.words.functionKeys;

/** @param {Entry} before @param {string} key @returns {Entry} */
export function step(before, key) {
  const entry = { ...before, command: null };
  if (key in tables.words.functionKeys) return obey(entry, tables.words.functionKeys[key]);
  if (entry.card && key === "Escape") return { ...entry, card: "", problem: "" };
  if (entry.card) return { ...entry, problem: _("The keys do nothing until you press Esc.") };
  if (isPrintable(key)) return type({ ...entry, problem: "" }, key);
  return key in KEYS ? KEYS[key](entry) : entry;
}

/**
 * It leaves a word that is not about the entry to the screen, as the `command`.
 * @param {Entry} entry @param {string} word @returns {Entry}
 */
function obey(entry, word, typed = "") {
  if (word === "anyway") return approve(entry);
  if (!["out", "sure", "hold"].includes(word)) return { ...entry, command: [word, typed], problem: "" };
  if (entry.place.last < 1) return { ...entry, problem: _("Notes are for a code that you are guessing.") };
  const written = write(entry.notes, entry.rules, word, typed);
  if (written) return withNotes({ ...entry, problem: "" }, written);
  const example = `/${shownWord(word)} ${tables.words.board[word][0]}`;
  const problem = _("That names no colour or slot of this board. Type it like this: {example}", { example });
  return { ...entry, text: `/${shownWord(word)} ${typed}`, problem };
}

/** The objection to a code names its colours. @param {Entry} entry */
export function problemWithCodeHidden(entry) {
  const { rules, slots, problem } = entry;
  const namesPegs = turnOf(entry) === 0 && problem && problem === objection(rules, pegsOf(slots), 0);
  return namesPegs ? _("That is not a legal code.") : problem;
}

/** @param {Entry} entry @param {string} character @returns {Entry} */
function type(entry, character) {
  const text = entry.text + character;
  if (text.startsWith("/") || turnOf(entry) === null) return { ...entry, text: text.trimStart() };
  return withPegsOf(entry, text);
}

/** @param {Entry} entry @param {string} text @returns {Entry} */
function withPegsOf(entry, text) {
  const { rules, slots, cursor } = entry;
  const { pegs, rest } = takePegs(rules, text, Number(cursor < rules.pegs));
  if (pegs.length === 0) return { ...entry, text: rest };
  return withPegsOf(edited(entry, put(slots, cursor, pegs[0]), pastHeld(entry, cursor + 1)), rest);
}

/** @param {Entry} before @returns {Entry} */
function enter(before) {
  if (isCommand(before)) {
    const [typed, ...rest] = before.text.slice(1).trim().split(" ");
    const word = readWord(typed);
    if (word) return obey({ ...before, text: "" }, word, rest.join(" ").trim());
    const help = shownWord("help");
    return { ...before, problem: _("There is no such word. /{help} lists them.", { help }) };
  }
  const entry = type(before, " ");
  const turn = turnOf(entry);
  if (entry.text) return { ...entry, text: entry.text.trimEnd(), problem: whyItIsNoPeg(entry) };
  return entry.touched && turn !== null ? submit(entry, turn) : entry;
}

/** @param {Entry} entry */
function whyItIsNoPeg(entry) {
  if (turnOf(entry) === null) return _("You have no row to make now. Esc clears this, and F1 lists the keys.");
  if (entry.cursor === entry.rules.pegs) {
    return _("That is more than fits in a row. Backspace takes some off, and Esc clears it.");
  }
  return _("That is not a colour. Esc clears it, and F1 lists the keys.");
}

/** @param {Entry} entry @param {number} turn @returns {Entry} */
function submit(entry, turn) {
  const pegs = pegsOf(entry.slots);
  const problem = objection(entry.rules, pegs, turn);
  const gaps = entry.slots.filter((peg) => peg === null).length;
  if (gaps && problem) {
    const unfilled = ngettext(
      "Fill the row first: it has {filled} of {count} peg.",
      "Fill the row first: it has {filled} of {count} pegs.",
      pegs.length,
      { filled: pegs.length - gaps },
    );
    return { ...entry, problem: unfilled };
  }
  if (problem) return { ...entry, problem };
  if (gaps) {
    const dashed = edited(entry, slotsOf(pegs), pegs.length);
    return { ...dashed, problem: _("The gaps count as empty slots. If that is right, play the row again.") };
  }
  const waiting = [...entry.waiting, newRow(turn, pegs)].sort((one, other) => one.turn - other.turn);
  return cleared({ ...entry, waiting, problem: "" });
}

/** @param {Entry} entry @returns {Entry} */
function clearOrTakeBack(entry) {
  if (isCommand(entry)) return { ...entry, text: "", problem: "" };
  const row = warnedRow(entry) ?? entry.waiting.filter(({ stage }) => stage !== "sent").at(-1);
  if (row && (row.stage === "warned" || !(entry.touched || entry.text))) return takeBack(entry, row.turn);
  return cleared({ ...entry, text: "", problem: "" });
}

/** @param {Entry} entry @param {number} slot @returns {Entry} */
function pick(entry, slot) {
  const picked = edited(entry, entry.slots, Math.min(Math.max(slot, 0), entry.rules.pegs - 1), true);
  return { ...picked, touched: entry.touched };
}

/** Walks through the earlier rows, as through a shell's history. @param {Entry} entry @param {number} rowsBack */
function recall(entry, rowsBack) {
  const earlier = earlierRows(entry);
  const recalled = Math.min(Math.max(entry.recalled + rowsBack, 0), earlier.length);
  if (recalled) return { ...copyRow(entry, earlier[earlier.length - recalled]), recalled };
  return entry.recalled ? cleared(entry) : entry;
}

/** @param {Entry} entry */
function removeAtCursor(entry) {
  if (entry.cursor === entry.rules.pegs) return entry;
  return edited(entry, put(entry.slots, entry.cursor, null), entry.cursor);
}
