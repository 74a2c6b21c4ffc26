/**
 * The shapes of what the server sends. docs/protocol.md says what each field means.
 *
 * @typedef {number | null} Peg
 * @typedef {{pegs: number, colours: number, rows: number, repeats: number, empty: string}} Rules
 * @typedef {{variant: string, mode: string, rows: number, rounds: number | null, scoring: string | null,
 *   clock: number | null}} Terms
 * @typedef {{value: number, provisional: boolean}} Rating
 * @typedef {{id: string, name: string, bot: boolean, tag: string, rating: Rating | null}} Player
 * @typedef {{guess: Peg[], black: number, white: number}} Row
 * @typedef {{round: number, maker: number | null, breaker: number, commitment: string, code: Peg[] | null,
 *   salt: string | null, pending: Peg[] | null, rows: Row[]}} Board
 * @typedef {{round: number, turn: number, seats: number[], seconds_left: number | null}} Prompt
 * @typedef {{outcome: string, winner: number | null, reason: string}} Verdict
 * @typedef {Verdict & {forfeited: number[],
 *   ratings: {seat: number, before: number, after: number, provisional: boolean}[]}} Result
 * @typedef {{player: Player, seat: number | null, text: string}} ChatLine
 * @typedef {{offers: number[], next: string | null}} Rematch
 * @typedef {{match: string, seq: number, private: boolean, rated: boolean, settings: Terms, rules: Rules,
 *   seat: number | null, players: (Player | null)[], boards: Board[], prompt: Prompt | null, result: Result | null,
 *   online: number[], spectators: number, chat: ChatLine[], rematch: Rematch}} State
 *
 * @typedef {{match: string, seq: number} & (
 *   | {type: "joined", seat: number, player: Player}
 *   | {type: "prompt"} & Prompt
 *   | {type: "code_set", round: number, maker: number | null, commitment: string}
 *   | {type: "guessed", round: number, turn: number, seat: number}
 *   | {type: "revealed", round: number, turn: number, rows: (Row & {seat: number})[]}
 *   | {type: "code_opened", round: number, maker: number | null, code: Peg[], salt: string}
 *   | {type: "ended"} & Result)} MatchEvent
 * @typedef {{match: string} & (
 *   | {type: "presence", online: number[], spectators: number}
 *   | {type: "chat"} & ChatLine
 *   | {type: "rematch"} & Rematch
 *   | {type: "paired"})} MatchNotice
 * @typedef {{type: "connected", welcome: Welcome} | {type: "disconnected" | "switched" | "renamed"}
 *   | {type: "refused", refusal: import("../net/socket.js").Refusal}} ConnectionNews
 * @typedef {MatchEvent | MatchNotice | {type: "state"} & State | {type: "unqueued"}
 *   | {type: "player_changed", player: Player}
 *   | {type: "lobby_changed", started: string | null} | ConnectionNews} Heard
 *
 * @typedef {{player: Player | null, token: string | null, server: {features: string[], url: string | null}}} Welcome
 * @typedef {{match: string, settings: Terms, private: boolean, rated: boolean, status: string,
 *   players: (Player | null)[], round: number, turn: number, spectators: number, seat: number | null,
 *   prompt: Prompt | null, result: Result | null, ended_at: number | null, idle: number | null}} Listing
 * @typedef {{matches: Listing[], more: boolean}} MatchPage
 * @typedef {{player: Player, settings: Terms}} Waiting
 * @typedef {{variant: string, mode: string, against_bot: boolean, draws: number}} Tally
 * @typedef {Row & {before: number, after: number, possible: boolean, contradicts: number[], worth: number,
 *   best_worth: number, better: Peg[] | null, luck: number, sampled: boolean}} RowAnalysis
 * @typedef {{seat: number, rows: number, skill: number, luck: number, contradictions: number,
 *   sampled: boolean}} Summary
 * @typedef {{boards: {round: number, breaker: number, rows: RowAnalysis[]}[], players: Summary[]}} Analysis
 *
 * @typedef {Record<"watch" | "unwatch" | "join" | "set_code" | "guess" | "resign" | "rematch" | "chat" | "mute"
 *   | "queue" | "unqueue", {}> & {
 *   create: {match: string},
 *   rename: {player: Player},
 *   lobby: MatchPage & {queue: Waiting[]},
 *   unfinished: MatchPage,
 *   browse: {queue: {entries: Waiting[], more: boolean}, open: {entries: Listing[], more: boolean},
 *     live: {entries: Listing[], more: boolean}},
 *   playing: {matches: Listing[]},
 *   history: MatchPage & {player: Player | null},
 *   leaderboard: {standings: {rank: number, player: Player, matches: number}[], more: boolean,
 *     rated: {variant: string, mode: string}[]},
 *   stats: {server: (Tally & {white_wins: number, black_wins: number})[],
 *     player: (Tally & {wins: number, losses: number, rows_needed: number[]})[]},
 *   analyse: {analysis: Analysis},
 *   count: {counts: {seat: number, rows: number, codes: number}[]},
 * }} Replies
 */
export {};
