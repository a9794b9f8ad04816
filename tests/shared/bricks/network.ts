import { MatchClock } from '../../../shared/game/clock.ts';
import { Match } from '../../../shared/game/match.ts';
import { Pacer } from '../../../shared/game/pacer.ts';
import { Random } from '../../../shared/game/random.ts';
import { Predictor } from '../../../shared/protocol/predictor.ts';

/** A server and its clients on a simulated clock, a millisecond at a time. */
export class Network {
  time = 0;
  log = [];
  clients = [];
  clock = new MatchClock(() => this.time);

  constructor(mode, options, seats, seed = 'seed') {
    this.match = new Match({ mode, settings: mode.options.parse(options), seats, seed });
    this.pacer = new Pacer(this.match, Array(seats).fill(undefined), () => undefined);
    this.clock.start(3000);
  }

  /** A client whose clock runs at `rate`, and whose messages take `delay(time)` each way, in order. */
  join(seat, { delay = () => 1, rate = 1, frameMs = 1000 / 60, intentFor } = {}) {
    const { mode, settings } = this.match.setup;
    const now = () => this.time * rate;
    const client = { seat, delay, frameMs, clock: new MatchClock(now), up: [], down: [], frames: 0, sent: 0 };
    Object.assign(client, { bounces: [], hidden: false });
    client.intentFor = intentFor ?? mode.ticks.pilot('medium', new Random(`${seat}`, 'pilot'));
    const send = (message, answered) => {
      client.sent++;
      this.post(client, 'up', () => {
        this.pacer.receive(seat, message);
        if (answered) this.post(client, 'down', answered);
      });
    };
    client.predictor = new Predictor(mode.ticks, settings, this.match.view().seats[seat], {
      ...client,
      now,
      // A real promise would settle only after the whole simulation had run.
      ask: (message) => ({ then: (answered) => send(message, answered) }),
      tell: send,
    });
    this.clients.push(client);
    return client;
  }

  run(ms) {
    for (const end = this.time + ms; this.time < end && !this.match.result; this.time++) {
      for (const client of this.clients) this.runClient(client);
      if (this.time % 50 === 0) this.pump();
    }
  }

  post(client, way, deliver) {
    client[way].push({ at: this.time + client.delay(this.time), deliver });
  }

  runClient(client) {
    for (const line of [client.up, client.down]) while (line[0]?.at <= this.time) line.shift().deliver();
    if (this.time < client.frames * client.frameMs) return;
    client.frames++;
    if (client.hidden) return;
    client.predictor.advance(client.intentFor, (run) => {
      if (isBounce(run)) client.bounces.push(describeBounce(run));
    });
  }

  pump() {
    if (this.clock.running && this.clock.countdown === 0) this.pacer.advance(this.clock.now());
    for (const entry of this.pacer.due ? this.pacer.takeEntries() : []) {
      const refusal = this.match.apply(entry);
      if (refusal) throw new Error(refusal.message);
      this.log.push(entry);
    }
    const [{ seats }, reading, { running }] = [this.pacer.ahead.view(), this.clock.read(), this.clock];
    for (const client of this.clients) {
      this.post(client, 'down', () => {
        client.clock.follow(reading, running);
        client.predictor.confirm(seats[client.seat]);
      });
    }
  }

  /** The bounces that the stored log gives a seat. */
  storedBounces(seat) {
    const match = new Match(this.match.setup);
    const bounces = [];
    for (const entry of this.log) {
      for (const input of entry.input) {
        match.apply({ ...entry, input });
        if (entry.seat === seat && isBounce(match.field(seat)))
          bounces.push(describeBounce(match.field(seat)));
      }
    }
    return bounces;
  }
}

const isBounce = ({ events }) => events.some(({ type }) => type === 'paddle');
const describeBounce = ({ tick, x, vx }) => `${tick} ${x} ${vx}`;
