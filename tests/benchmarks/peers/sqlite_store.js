// What colyseus_sqlite_server.js stores: players, matches, seats and each match's log.
import Database from "better-sqlite3";

const GROUP_MILLISECONDS = 12;

export function openStore(path) {
  const db = new Database(path);
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = FULL");
  db.exec(`
    CREATE TABLE players (key INTEGER PRIMARY KEY, name TEXT, token BLOB UNIQUE);
    CREATE TABLE matches (key INTEGER PRIMARY KEY, id TEXT UNIQUE, status TEXT, created_at REAL, ended_at REAL);
    CREATE TABLE seats (match INTEGER, seat INTEGER, player INTEGER, PRIMARY KEY (match, seat)) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player);
    CREATE TABLE log (match INTEGER, seq INTEGER, step TEXT, PRIMARY KEY (match, seq)) WITHOUT ROWID;
  `);
  const addPlayer = db.prepare("INSERT INTO players (name, token) VALUES (?, ?)");
  const addMatch = db.prepare("INSERT INTO matches (id, status, created_at) VALUES (?, 'open', ?)");
  const addSeat = db.prepare("INSERT INTO seats VALUES (?, ?, ?)");
  const addStep = db.prepare("INSERT INTO log VALUES (?, ?, ?)");
  const startMatch = db.prepare("UPDATE matches SET status = 'live' WHERE key = ?");
  const endMatch = db.prepare("UPDATE matches SET status = 'over', ended_at = ? WHERE key = ?");

  let waiting = [];
  const runAll = db.transaction((batch) => batch.map(({ work }) => work()));

  function commit() {
    const batch = waiting;
    waiting = [];
    runAll(batch).forEach((result, i) => batch[i].resolve(result));
  }

  /** Resolves to what `work` gives, once the transaction that ran it is on the disk. */
  function write(work) {
    if (!waiting.length) setTimeout(commit, GROUP_MILLISECONDS);
    return new Promise((resolve) => waiting.push({ work, resolve }));
  }

  return {
    create: (id) => write(() => addMatch.run(id, Date.now()).lastInsertRowid),
    seat: (match, seat, name, token) =>
      write(() => {
        addSeat.run(match, seat, addPlayer.run(name, token).lastInsertRowid);
        if (seat === 1) startMatch.run(match);
      }),
    append: (match, seq, step, ends) =>
      write(() => {
        addStep.run(match, seq, JSON.stringify(step));
        if (ends) endMatch.run(Date.now(), match);
      }),
  };
}
