import { setTimeout as delay } from 'node:timers/promises';
import { Load } from '../../server/cli/bots/load.ts';
import { nodePlatform } from '../../server/cli/bots/platform.ts';
import { Random } from '../../shared/game/random.ts';
import { duel } from '../../shared/modes/duel.ts';
import { parseReplay } from '../../shared/replay/format.ts';
import { verifyReplay } from '../../shared/replay/verify.ts';
import { onEachDatabase } from '../support/databases.ts';
import { ServerProcess } from '../support/process.ts';
import { until } from '../support/until.ts';

const KILLS = Number(process.env.LANTERNFALL_KILLS ?? 4);
const SEED = process.env.LANTERNFALL_KILL_SEED ?? 'kills';
const TOKEN = 'a-long-operator-token';
const MATCHES = 20;

async function listAll(api, status, before) {
  const { matches, next } = await api.matches(status, before);
  return next ? [...matches, ...(await listAll(api, status, next))] : matches;
}

onEachDatabase((newLocation) => {
  test(
    `through ${KILLS} kills under load no shown move is lost or doubled, and every match verifies`,
    async () => {
      const server = new ServerProcess(await newLocation(), {
        LANTERNFALL_OPERATOR_TOKEN: TOKEN,
        LANTERNFALL_LOG_LEVEL: 'warn',
      });
      await server.start();
      const platform = () => nodePlatform(new URL(server.url), TOKEN);
      // `Load` compares every position that a client was shown with the stored replay.
      const load = new Load({
        platform,
        mode: duel,
        options: { turns: 5 },
        matches: MATCHES,
        spectators: 1,
        thinkMs: 60,
      });
      const random = new Random(SEED, 'moments');
      const playOn = (moves) => {
        const target = load.report().inputs + moves;
        return until(() => load.report().inputs >= target, 30_000);
      };

      try {
        for (let kill = 0; kill < KILLS; kill++) {
          // Every fourth kill happens while matches are being rebuilt and clients are reconnecting.
          if (kill % 4 === 2) await delay(random.below(1500));
          else await playOn(1 + random.below(12 * MATCHES));
          await server.kill();
          await server.start();
        }
        await playOn(12 * MATCHES);
        const report = await load.stop();
        expect(report.causes).toEqual({});
        expect(report).toMatchObject({ errors: 0, desyncs: 0 });
        expect(report.reconnects).toBeGreaterThanOrEqual(MATCHES);
        expect(server.log).toBe('');

        const { api } = platform();
        expect(await listAll(api, 'live')).toEqual([]);
        const finished = await listAll(api, 'finished');
        expect(finished.length).toBeGreaterThanOrEqual(Math.max(report.finished, MATCHES));
        for (const { id, result } of finished)
          expect(verifyReplay(parseReplay(await api.replayText(id))).result).toEqual(result);
      } finally {
        await load.stop();
        await server.kill();
      }
    },
    90_000 + KILLS * 30_000,
  );
});
