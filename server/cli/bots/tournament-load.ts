import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import pTimeout from 'p-timeout';
import { Refusal } from '../../../shared/game/refusal.ts';
import { isTemporary } from '../../../shared/protocol/api.ts';
import type { Platform } from '../../../shared/protocol/connection.ts';
import { tableSettingsOf } from '../../../shared/protocol/state.ts';
import type { TableClient } from '../../../shared/protocol/table-client.ts';
import type { FairnessCheck } from '../../../shared/replay/fairness-check.ts';
import { openBoardOf, type PublicTournament } from '../../../shared/tournaments/public-tournament.ts';
import type { TournamentSettings } from '../../../shared/tournaments/schemas.ts';
import type { Standing } from '../../../shared/tournaments/standings.ts';
import { type LoadPlan, loadTempo } from './load.ts';
import { OnlineBot } from './online-bot.ts';
import { type LoadReport, Tally } from './tally.ts';

const POLL_MS = 500;
/** The interval between bots joining their tables, because real browsers learn of a new round at different times. */
const STAGGER_MS = 8;
/** How long the server can be unreachable before the run fails. */
const TIMEOUT_MS = 60_000;

interface TournamentPlan extends Omit<LoadPlan, 'matches' | 'spectators'> {
  format: TournamentSettings['format'];
  players: number;
}

export type Placing = Omit<Standing, 'player'> & { id: string; name: string };

interface Bot {
  id: string;
  platform: Platform;
  /** The watch link of its latest pairing. */
  board?: string;
}

/** Plays one whole tournament with bots that join, check in and find their tables as the browser client does. */
export class TournamentLoad {
  /** The tournament's id, once it has been created. */
  id = '';
  readonly tally = new Tally();
  private readonly fairnessChecks = new Map<string, FairnessCheck>();
  private readonly clients = new Set<TableClient>();
  private readonly plan: TournamentPlan;

  constructor(plan: TournamentPlan) {
    this.plan = plan;
  }

  async run(
    show: (progress: string) => void,
  ): Promise<LoadReport & { tournament: string; standings: Placing[] }> {
    try {
      const { entrants, standings, rounds } = await this.follow(await this.open(show), show);
      for (const { games, by } of rounds.flat()) {
        this.tally.counts.finished += games.length;
        if (by === 'no_show') this.tally.countFault('errors', 'A bot did not reach its table in time.');
      }
      const placings = standings.map(({ player, ...standing }) => {
        const { id, name } = entrants[player];
        return { id, name, ...standing };
      });
      return { ...this.tally.report(), tournament: this.id, standings: placings };
    } finally {
      for (const { connection } of this.clients) connection.close();
    }
  }

  private async open(show: (progress: string) => void): Promise<Bot[]> {
    const { format, mode, options, players } = this.plan;
    const { api } = (await this.newBot('Organiser')).platform;
    const request = { name: 'Load test', format, mode: mode.id, options, breakSeconds: 0, listed: true };
    const { id, joinKey } = await retrying(() => api.createTournament(request));
    this.id = id;

    const bots: Bot[] = [];
    while (bots.length < players) {
      const bot = await this.newBot(`Player ${bots.length + 1}`);
      await retrying(() => bot.platform.api.tournamentOrder(id, { action: 'join', key: joinKey }));
      await retrying(() => bot.platform.api.tournamentOrder(id, { action: 'checkIn' }));
      show(`${bots.push(bot)} of ${players} checked in`);
    }
    await retrying(async () => {
      const answer = await api.tournamentOrder(id, { action: 'start', round: 1 });
      // A `stale` refusal means that an earlier attempt succeeded, and a server restart lost its response.
      return answer instanceof Refusal && answer.code === 'stale' ? {} : answer;
    });
    return bots;
  }

  private async newBot(name: string): Promise<Bot> {
    const platform = this.plan.platform();
    const guest = await retrying(() => platform.api.createGuest({ name: `${name} (load)`, bot: true }));
    platform.api.token = guest.token;
    return { id: guest.id, platform };
  }

  private async follow(bots: Bot[], show: (progress: string) => void): Promise<PublicTournament> {
    const { api } = this.plan.platform();
    const sittings: Promise<void>[] = [];
    for (; ; await delay(POLL_MS)) {
      const published = await retrying(() => api.tournament(this.id));
      const { inputs, errors } = this.tally.counts;
      show(
        `Round ${published.rounds.length} of ${published.plannedRounds}: ${inputs} inputs, ${errors} errors`,
      );
      if (published.phase === 'finished') {
        const checked = await pTimeout(Promise.all(sittings), { milliseconds: TIMEOUT_MS, message: false });
        if (!checked) this.tally.countFault('errors', 'A match was still unchecked when the run ended.');
        return published;
      }
      for (const bot of bots) {
        const board = openBoardOf(published, bot.id)?.watchLink;
        if (!board || board === bot.board) continue;
        bot.board = board;
        sittings.push(this.sit(bot).catch((error: Error) => this.tally.countFault('errors', error.message)));
        await delay(STAGGER_MS);
      }
    }
  }

  /** Plays a pairing, and stays until its last game is checked against what both players were shown. */
  private async sit(bot: Bot): Promise<void> {
    const { platform } = bot;
    const { seatLink } = await retrying(() => platform.api.tournamentSeat(this.id));
    // In a cluster, the process that answered may have a cached view from before the round, so the next poll retries.
    if (!seatLink) return (bot.board = undefined);
    const { fairnessChecks, tally } = this;
    const events = new EventEmitter();
    const { client } = new OnlineBot(platform, seatLink, {
      skill: 'easy',
      tempo: loadTempo(this.plan.thinkMs),
      onReply: tally.countReply.bind(tally),
      onChange: () => events.emit('change'),
      fairnessCheckFor: ({ matchId }, create) => fairnessChecks.getOrInsertComputed(matchId, create),
    });
    this.clients.add(client);

    const { connection } = client;
    for (let checked = ''; connection.status !== 'closed';) {
      await once(events, 'change');
      const { state } = connection;
      if (client.verdict && state!.matchId !== checked) {
        checked = state!.matchId;
        tally.countVerdict(client);
        fairnessChecks.delete(checked);
      }
      if (state?.matchId === checked && tableSettingsOf(state).fixture!.state === 'over') connection.close();
    }
    this.clients.delete(client);
    tally.counts.reconnects += connection.reconnects;
    if (connection.problem) tally.countFault('errors', connection.problem.message);
  }
}

/** Retries after temporary refusals, such as those from a server restart or a rate limit. */
async function retrying<T>(call: () => Promise<T | Refusal>): Promise<T> {
  for (const end = performance.now() + TIMEOUT_MS; ; await delay(POLL_MS)) {
    const answer = await call();
    if (!(answer instanceof Refusal)) return answer;
    if (!isTemporary(answer) || performance.now() > end) throw new Error(answer.message);
  }
}
