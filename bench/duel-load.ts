import { setTimeout as delay } from 'node:timers/promises';
import { newSecret } from '../server/platform/ids.ts';
import { Random } from '../shared/game/random.ts';
import { duel, type DuelView } from '../shared/modes/duel.ts';
import type { TableRequest } from '../shared/protocol/hosting.ts';
import { until } from '../tests/support/until.ts';
import { DUEL_OPTIONS, DUEL_SETTINGS } from './duel-settings.ts';
import { type Started, startMatches } from './players.ts';

const TIMEOUT_MS = 60_000;

/** A duel on any server, with both of its players. */
export interface Duel {
  /** Resolves once the move is accepted, to the milliseconds from sending it until both players had it. */
  move(): Promise<number>;
  close(): Promise<void>;
}

export function anyLegalMove(view: DuelView, random: Random): unknown {
  return duel.bot.choose(view, view.turn, DUEL_SETTINGS, 'easy', random);
}

/** Resolves when every countdown is over. */
export async function openDuels(
  url: string,
  count: number,
  lineup: Partial<TableRequest> = {},
): Promise<(Duel & Started<DuelView>)[]> {
  const random = new Random(newSecret(), 'moves');
  const matches = await startMatches<DuelView>(url, count, {
    ...lineup,
    mode: duel.id,
    options: DUEL_OPTIONS,
  });
  await until(() => matches.every(({ clock }) => clock.countdown === 0));
  return matches.map((match) => {
    const { players } = match;
    return {
      ...match,
      async move() {
        const { view, seq } = players[0].state;
        const move = anyLegalMove(view, random);
        const sentAt = performance.now();
        const [ms] = await Promise.all([
          Promise.all(players.map((player) => player.sees(() => player.state.seq > seq))).then(
            () => performance.now() - sentAt,
          ),
          players[view.turn].request('input', move),
        ]);
        return ms;
      },
      async close() {
        if (players[0].state.result === '') await players[0].request('resign');
        for (const player of players) player.close();
      },
    };
  });
}

/** Each duel moves again as soon as its last move is shown. */
export async function playFlatOut(duels: Duel[], movesEach: number): Promise<void> {
  const play = async (one: Duel): Promise<void> => {
    for (let left = movesEach; left > 0; left--) await one.move();
  };
  await allAnswered(duels.map(play));
}

/** The duels take turns to move, at even gaps, whether or not other duels' moves are answered. Gives the latencies. */
export async function playEvenly(duels: Duel[], movesEach: number, perSecond: number): Promise<number[]> {
  const times: number[] = [];
  const latest = duels.map(() => Promise.resolve());
  const began = performance.now();
  const untilDue = (sent: number): number => began + (1000 * sent) / perSecond - performance.now();
  for (let sent = 0; sent < movesEach * duels.length; sent++) {
    for (let wait; (wait = untilDue(sent)) > 0;) await delay(wait);
    const index = sent % duels.length;
    latest[index] = latest[index].then(async () => void times.push(await duels[index].move()));
    // A failure is thrown below, and not as an unhandled rejection meanwhile.
    latest[index].catch(() => undefined);
  }
  await allAnswered(latest);
  return times;
}

function allAnswered(moves: Promise<void>[]): Promise<unknown> {
  const tooLate = delay(TIMEOUT_MS, undefined, { ref: false }).then(() => {
    throw new Error('A move was never answered.');
  });
  return Promise.race([Promise.all(moves), tooLate]);
}
