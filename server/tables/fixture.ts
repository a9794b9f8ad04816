import type { Fixture } from '../../shared/protocol/hosting.ts';
import type { Session } from './session.ts';
import { occupied } from './table.ts';

/** What whoever runs a fixture wants of its table. Repeating a call changes nothing. */
export interface Call {
  state: Fixture['state'];
  /** The number of a game to start, if its players are there. */
  start?: number;
  /** The seat that gives up any game in play. */
  resign?: number;
}

export interface CallAnswer {
  live: boolean;
  /** The seats that kept the game from starting. */
  missing: number[];
}

/** Resolves to nothing if the room is closing or cannot save, and the call must then be made again. */
export async function answerCall(session: Session, call: Call): Promise<CallAnswer | undefined> {
  let missing: number[] = [];
  const refusal = await session.request(async () => {
    const { state, start, resign } = call;
    if (resign !== undefined && session.live) await session.resign(resign);
    const { table, attendance } = session;
    const fixture = table.house.fixture!;
    if (fixture.state === 'over') return undefined;
    if (fixture.state !== state) {
      const house = { ...table.house, fixture: { ...fixture, state } };
      await session.save({ ...table, house, pausedByHost: state === 'paused' });
    }
    if (session.live || start !== table.game + 1) return undefined;

    const contributions = attendance.contributionsAt(table);
    if (contributions) await session.start(contributions);
    else
      missing = occupied(table).flatMap(({ id, skill }, seat) =>
        skill || attendance.isReady(id) ? [] : seat,
      );
    return undefined;
  });
  return refusal ? undefined : { live: session.live, missing };
}
