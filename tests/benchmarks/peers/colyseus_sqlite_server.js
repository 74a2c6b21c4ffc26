// Logik on Colyseus, telling of nothing until it is stored. Usage: PORT DATABASE
import { createHash } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { reveal } from "./rules.js";
import { openStore } from "./sqlite_store.js";

const store = openStore(process.argv[3]);

// A room decides at once and tells after the commit. Commits keep their order, so it needs no lock.
class Logik extends Room {
  maxClients = 2;
  codes = [null, null];
  guesses = [null, null];
  seated = 0;
  seq = 0;
  row = 0;
  over = false;

  async onCreate() {
    // There is no state to patch, and a rate of 0 would start a 60 Hz clock instead.
    this.patchRate = 3_600_000;
    this.onMessage("code", (client, { pegs }) => this.setCode(client.userData, pegs));
    this.onMessage("guess", (client, { id, pegs }) => this.guess(client, id, pegs));
    this.key = await store.create(this.roomId);
  }

  async onJoin(client, { name }) {
    client.userData = this.seated++;
    const token = createHash("sha256").update(client.reconnectionToken).digest();
    await store.seat(this.key, client.userData, name, token);
  }

  async setCode(seat, pegs) {
    if (this.codes[seat]) return;
    this.codes[seat] = pegs;
    const starts = this.codes[1 - seat];
    await store.append(this.key, this.seq++, { seat, code: pegs });
    if (starts) this.broadcast("start", {});
  }

  async guess(client, id, pegs) {
    const seat = client.userData;
    if (this.over || this.guesses[seat]) return;
    this.guesses[seat] = pegs;
    const result = this.guesses[1 - seat] && reveal(++this.row, this.codes, this.guesses);
    if (result) {
      this.guesses = [null, null];
      this.over = result.over;
    }
    await store.append(this.key, this.seq++, { seat, guess: pegs, hints: result?.hints }, this.over);
    client.send("ack", { id });
    this.broadcast("submitted", { seat });
    if (result) this.broadcast("reveal", result);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("logik", Logik);
await server.listen(Number(process.argv[2]), "127.0.0.1");
