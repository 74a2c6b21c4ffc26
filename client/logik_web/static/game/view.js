/** Folds events and notices into a state, giving what the server would send that viewer now. */

import { isOneSitting, isServersBot } from "./concepts.js";
import { breakerOf } from "./judge.js";

const CHAT_KEPT = 200;

/** @param {State} state @param {number} round @param {number} breaker */
export const boardOf = (state, round, breaker) =>
  state.boards.find((board) => board.round === round && board.breaker === breaker);

/**
 * Whether a running match has a person in this seat who is not following it.
 * @param {State} state @param {number} seat
 */
export const isAway = ({ prompt, players, online }, seat) =>
  Boolean(prompt) && !players[seat]?.bot && !online.includes(seat);

/** Whether a short clock runs for the viewer. @param {Pick<State, "prompt" | "seat" | "settings">} match */
export const isUnderShortClock = ({ prompt, seat, settings }) =>
  Boolean(prompt && seat !== null && isOneSitting(settings));

/** Until the first rows are revealed, a forfeit only aborts a match. @param {Pick<State, "boards">} state */
export const hasRows = ({ boards }) => boards.some((board) => board.rows.length > 0);

/**
 * The seconds for the viewer's move if it is due, and otherwise for the one that is awaited.
 * @param {Pick<State, "prompt" | "seat">} match
 */
export function dueIn({ prompt, seat }) {
  if (prompt?.banks && seat !== null && prompt.seats.includes(seat))
    return Math.max(prompt.banks[seat], prompt.seconds_left ?? 0);
  return prompt?.seconds_left ?? null;
}

/** The last round that has a board. @param {State} state */
export const latestRound = (state) => Math.max(1, ...state.boards.map((board) => board.round));

/** How many turns of a round are revealed. @param {State} state @param {number} round */
export const turnsOf = (state, round) =>
  Math.max(0, ...state.boards.map((board) => (board.round === round ? board.rows.length : 0)));

/** @param {State} state @param {number} round @param {number} breaker @param {Partial<Board>} changes */
export function amend(state, round, breaker, changes) {
  const changed = boardOf(state, round, breaker);
  return { ...state, boards: state.boards.map((board) => (board === changed ? { ...board, ...changes } : board)) };
}

/** @param {State} before @param {MatchEvent} event @returns {State} */
export function fold(before, event) {
  const state = { ...before, seq: event.seq };
  switch (event.type) {
    case "joined": {
      const players = state.players.map((each, seat) => (seat === event.seat ? event.player : each));
      return { ...state, players, invited: null };
    }
    case "prompt": {
      const { round, turn, seats, seconds_left, banks } = event;
      return { ...state, prompt: { round, turn, seats, seconds_left, banks } };
    }
    case "code_set": {
      const { round, maker, commitment } = event;
      const board = { round, maker, breaker: breakerOf(maker), commitment, code: null, salt: null, pending: null };
      return moved({ ...state, boards: [...state.boards, { ...board, rows: [] }] }, maker, event);
    }
    case "guessed":
      return moved(state, event.seat, event);
    case "revealed":
      return event.rows.reduce((view, { seat, guess, black, white }) => {
        const rows = [...(boardOf(view, event.round, seat)?.rows ?? []), { guess, black, white }];
        return amend(view, event.round, seat, { rows, pending: null });
      }, state);
    case "code_opened":
      return amend(state, event.round, breakerOf(event.maker), { code: event.code, salt: event.salt });
    case "ended": {
      const { outcome, winner, reason, ratings, forfeited, cause, ladder } = event;
      const result = { outcome, winner, reason, ratings, forfeited, cause, ladder };
      return { ...state, prompt: null, result, claim_in: null };
    }
    default:
      return state;
  }
}

/** @param {State} state @param {Notice} notice @returns {State} */
export function note(state, notice) {
  switch (notice.type) {
    case "presence":
      return { ...state, online: notice.online, spectators: notice.spectators };
    case "chat": {
      const { player, seat, text } = notice;
      return { ...state, chat: [...state.chat, { player, seat, text }].slice(-CHAT_KEPT) };
    }
    case "rematch":
      return { ...state, rematch: { offers: notice.offers, next: notice.next } };
    case "claimable":
      return { ...state, claim_in: notice.claim_in };
    default:
      return state;
  }
}

/**
 * A fresh state, with the chat that was already heard. The server remembers only the last lines.
 * Lines have no ids. So of the lines with the same speaker and words, the first fresh ones are taken for the last
 * that were heard. A line that was missed goes before the next that was not.
 * @param {State} before @param {State} fresh @returns {State}
 */
export function renew(before, fresh) {
  const chat = [...before.chat];
  const accountedFor = new Set(fresh.chat);
  let place = chat.length;
  for (const [number, line] of [...fresh.chat.entries()].reverse()) {
    const heard = chat.filter((each) => !accountedFor.has(each) && saysTheSame(each, line));
    if (heard.length > fresh.chat.slice(0, number).filter((each) => saysTheSame(each, line)).length) {
      place = chat.indexOf(heard[heard.length - 1]);
      accountedFor.add(chat[place]);
    } else chat.splice(place, 0, line);
  }
  return { ...fresh, chat: chat.slice(-CHAT_KEPT) };
}

/** @param {ChatLine} one @param {ChatLine} other */
const saysTheSame = (one, other) => one.player.id === other.player.id && one.text === other.text;

/** @param {State} state @param {number | null} seat @param {{banks: number[] | null, grace: number}} move */
function moved(state, seat, { banks, grace }) {
  if (!state.prompt) return state;
  const seats = state.prompt.seats.filter((each) => each !== seat);
  if (!banks) return { ...state, prompt: { ...state.prompt, seats } };
  const least = seats.length > 0 ? Math.min(...seats.map((each) => banks[each])) : 0;
  return { ...state, prompt: { ...state.prompt, seats, banks, seconds_left: Math.max(least, grace) } };
}

/** Whether it is the viewer's own solo or bot game. @param {Pick<State, "seat" | "players" | "tournament">} match */
export const isAlone = ({ seat, players, tournament }) =>
  seat !== null && !tournament && players.every((each, other) => other === seat || (each && isServersBot(each)));
