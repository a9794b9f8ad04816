// Opens duels, and drives their players at a chosen pace.
import { setTimeout as delay } from 'node:timers/promises';
import { newSecret } from '../../server/platform/ids.ts';
import { Random } from '../../shared/game/random.ts';
import { duel, type DuelView } from '../../shared/modes/duel.ts';
import type { TableRequest } from '../../shared/protocol/hosting.ts';
import { DUEL_OPTIONS, DUEL_SETTINGS } from './duel-settings.ts';
import { type Started, startMatches } from './players.ts';

export const TIMEOUT_MS = 60_000;
export const DUEL_REQUEST = { mode: duel.id, options: DUEL_OPTIONS };
/** The pace of a duel between people, and the latency that a server must keep to at that pace. */
export const PERSON_PACE = { secondsBetweenMoves: 4, goalP99Ms: 50 };

/** A duel on any server, with both of its players. */
export interface Duel {
  /** Plays one move, and resolves to the milliseconds from sending it until both players had received it. */
  move(): Promise<number>;
  close(): Promise<void>;
}

export function anyLegalMove(view: DuelView, random: Random): unknown {
  return duel.bot.choose(view, view.turn, DUEL_SETTINGS, 'easy', random);
}

/** Opens duels on our server, and resolves once every countdown is over. */
export async function openDuels(
  url: string,
  count: number,
  lineup: Partial<TableRequest> = {},
): Promise<(Duel & Started<DuelView>)[]> {
  const random = new Random(newSecret(), 'moves');
  const matches = await startMatches<DuelView>(url, count, { ...lineup, ...DUEL_REQUEST });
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
        disconnect([match]);
      },
    };
  });
}

/** Closes the players' sockets without ending their matches. */
export function disconnect(matches: { players: { close(): void }[] }[]): void {
  for (const { players } of matches) for (const player of players) player.close();
}

/** Each duel moves again as soon as its last move is shown. */
export async function playFlatOut(duels: { move(): Promise<unknown> }[], movesEach: number): Promise<void> {
  const play = async (one: (typeof duels)[number]): Promise<void> => {
    for (let left = movesEach; left > 0; left--) await one.move();
  };
  await allAnswered(duels.map(play));
}

/** Moves the duels in turn at a fixed rate, without waiting for other duels' replies, and returns the latencies. */
export async function playEvenly(duels: Duel[], movesEach: number, perSecond: number): Promise<number[]> {
  const times: number[] = [];
  const latest = duels.map(() => Promise.resolve());
  const began = performance.now();
  const untilDue = (sent: number): number => began + (1000 * sent) / perSecond - performance.now();
  for (let sent = 0; sent < movesEach * duels.length; sent++) {
    for (let wait; (wait = untilDue(sent)) > 0;) await delay(wait);
    const index = sent % duels.length;
    latest[index] = latest[index].then(async () => void times.push(await duels[index].move()));
    // `allAnswered` throws any failure later. Until then, it must not count as an unhandled rejection.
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
