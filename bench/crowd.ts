import { once } from 'node:events';
import { nodePlatform } from '../server/online/platform.ts';
import { Connection } from '../shared/protocol/connection.ts';
import { until } from '../tests/support/until.ts';

// The spectators suite's crowd. It reports once all are watching, and again once all have the last move.
const [url, token, link, count] = process.argv.slice(2);
process.once('disconnect', () => process.exit());

const crowd = Array.from(
  { length: Number(count) },
  () => new Connection(nodePlatform(new URL(url), token), link, () => undefined),
);
await until(() => crowd.every(({ status }) => status === 'online'));
process.send!('watching');

const [last] = (await once(process, 'message')) as [{ matchId: string; seq: number }];
await until(() => crowd.every(({ state }) => state!.matchId === last.matchId && state!.seq === last.seq));
process.send!(crowd.filter(({ reconnects }) => reconnects > 0).length);
