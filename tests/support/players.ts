import { nodePlatform } from '../../server/cli/bots/platform.ts';
import { orThrow } from '../../server/cli/game-flags.ts';
import { Random } from '../../shared/game/random.ts';
import { findMode } from '../../shared/modes/registry.ts';
import { clockRuns, resultOf } from '../../shared/protocol/state.ts';
import { TableClient } from '../../shared/protocol/table-client.ts';
import { until } from './until.ts';

/** One tab at a table. */
export class Player extends TableClient {
  constructor(platform, link, commitments = new Map()) {
    const shown = [];
    super(platform, link, { commitments, onChange: () => this.state && shown.push(this.state) });
    /** Every state that it has been shown. */
    this.shown = shown;
    this.commitments = commitments;
    this.api = platform.api;
  }

  get state() {
    return this.connection.state;
  }

  get online() {
    return this.connection.status === 'online';
  }

  get playing() {
    return this.online && clockRuns(this.state) && this.connection.clock.countdown === 0;
  }

  get result() {
    return this.state && resultOf(this.state);
  }

  get hasTurn() {
    return findMode(this.state.mode).bot.turn(this.state.view, this.seat) !== undefined;
  }

  /** The SDK's room, for what `TableClient` never sends. */
  get room() {
    return this.connection.room;
  }

  legalMove() {
    const { mode, view, settings, seq } = this.state;
    return findMode(mode).bot.choose(
      view,
      this.seat,
      JSON.parse(settings),
      'easy',
      new Random(`${seq}`, 'test'),
    );
  }
}

/** Opens tabs on a server, which is anything with a `url`, and closes them all on `leave`. */
export class Visitors {
  tabs = [];

  constructor(server) {
    this.server = server;
  }

  platform(token) {
    const platform = nodePlatform(new URL(this.server.url));
    platform.api.token = token;
    return platform;
  }

  /** The platform of a new guest. */
  async guest(name) {
    return this.platform(orThrow(await this.platform().api.createGuest({ name })).token);
  }

  /** Resolves once the tab is online, or closed for good. */
  async open(link, platform = this.platform(), commitments) {
    const player = new Player(platform, link, commitments);
    this.tabs.push(player);
    await until(() => player.online || player.connection.status === 'closed');
    return player;
  }

  /** Another tab of the same browser. */
  reopen(player) {
    return this.open(player.connection.link, this.platform(player.api.token), player.commitments);
  }

  async host(request = {}) {
    const platform = await this.guest('Host');
    const links = orThrow(await platform.api.createTable({ mode: 'duel', ...request }));
    return { ...links, host: await this.open(links.seatLink, platform) };
  }

  /** Two players in a match that has begun. */
  async match(request) {
    const table = await this.host(request);
    const friend = await this.open(table.seatLink, await this.guest('Friend'));
    const players = [table.host, friend];
    await until(() => players.every((player) => player.playing));
    return { ...table, friend, players };
  }

  leave() {
    for (const player of this.tabs.splice(0)) player.connection.close();
  }
}

/** Makes one move, and waits until all of the players have seen it. */
export async function playMove(players) {
  const mover = await until(() => players.find((player) => player.playing && player.hasTurn));
  const { seq } = mover.state;
  orThrow(await mover.input(mover.legalMove()));
  await until(() => players.every((player) => player.state.seq > seq));
}

/** Plays until the match is over and each player has checked it. */
export async function playToEnd(players) {
  while (!players[0].result) await playMove(players);
  await until(() => players.every((player) => player.verdict));
}
