import { Argument, InvalidArgumentError, program } from 'commander';
import { abuseSuite } from './abuse.ts';
import { balanceSuite, campaignSuite } from './balance.ts';
import { botsSuite } from './bots.ts';
import { bricksSuite } from './bricks.ts';
import { clientSuite } from './client.ts';
import { clusterSuite } from './cluster.ts';
import { commandsSuite } from './commands.ts';
import { duelsSuite } from './duels.ts';
import { engineSuite } from './engine.ts';
import { failoverSuite } from './failover.ts';
import { fieldsSuite } from './fields.ts';
import { netcodeSuite } from './netcode.ts';
import { listingsSuite } from './listings.ts';
import { recoverySuite } from './recovery.ts';
import { seekingSuite } from './seeking.ts';
import { serverSuite } from './server.ts';
import { spectatorsSuite } from './spectators.ts';
import type { Options, Report, Suite } from './suite.ts';
import { thinkingSuite } from './thinking.ts';
import { tournamentSuite } from './tournament.ts';

const SUITES: Record<string, Suite> = {
  engine: engineSuite,
  listings: listingsSuite,
  balance: balanceSuite,
  campaign: campaignSuite,
  bricks: bricksSuite,
  client: clientSuite,
  seeking: seekingSuite,
  commands: commandsSuite,
  thinking: thinkingSuite,
  netcode: netcodeSuite,
  tournament: tournamentSuite,
  recovery: recoverySuite,
  failover: failoverSuite,
  cluster: clusterSuite,
  spectators: spectatorsSuite,
  server: serverSuite,
  duels: duelsSuite,
  fields: fieldsSuite,
  bots: botsSuite,
  abuse: abuseSuite,
};

function readScale(text: string): number {
  const scale = Number(text);
  if (scale > 0 && scale <= 10) return scale;
  throw new InvalidArgumentError('Expected a number above 0, and at most 10.');
}

await program
  .name('npm run bench --')
  .addArgument(new Argument('[suite]', 'the suite to run (default: all)').choices(Object.keys(SUITES)))
  .option('--json', 'print one JSON document')
  .option('--scale <factor>', 'multiply the load on a server, as by 0.1 for a quick look', readScale, 1)
  .option('--only <text>', 'in the abuse suite, run the scenarios whose names hold this text')
  .option('--no-peer', 'in the server suite, run our side alone')
  .option('--profile <file>', "write a CPU profile of our server's steady load (server, duels, fields)")
  .action(async (chosen: string | undefined, { json, ...options }: Options & { json?: boolean }) => {
    const results: Record<string, Report['results']> = {};
    for (const name of chosen ? [chosen] : Object.keys(SUITES)) {
      const report = await SUITES[name](options);
      results[name] = report.results;
      if (json) continue;
      console.log(`${name}: ${report.title}`);
      console.table(report.table);
    }
    if (json) console.log(JSON.stringify(chosen ? results[chosen] : results, null, 2));
  })
  .parseAsync();
