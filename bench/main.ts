import { Argument, program } from 'commander';
import { balanceSuite, campaignSuite } from './balance.ts';
import { bricksSuite } from './bricks.ts';
import { engineSuite } from './engine.ts';
import { netcodeSuite } from './netcode.ts';
import { listingsSuite } from './listings.ts';
import { recoverySuite } from './recovery.ts';
import { spectatorsSuite } from './spectators.ts';
import type { Report, Suite } from './suite.ts';
import { tournamentSuite } from './tournament.ts';

const SUITES: Record<string, Suite> = {
  engine: engineSuite,
  listings: listingsSuite,
  balance: balanceSuite,
  campaign: campaignSuite,
  bricks: bricksSuite,
  netcode: netcodeSuite,
  tournament: tournamentSuite,
  recovery: recoverySuite,
  spectators: spectatorsSuite,
};

await program
  .name('npm run bench --')
  .addArgument(new Argument('[suite]', 'the suite to run (default: all)').choices(Object.keys(SUITES)))
  .option('--json', 'print one JSON document')
  .action(async (chosen: string | undefined, { json }: { json?: boolean }) => {
    const results: Record<string, Report['results']> = {};
    for (const name of chosen ? [chosen] : Object.keys(SUITES)) {
      const report = await SUITES[name]();
      results[name] = report.results;
      if (json) continue;
      console.log(`${name}: ${report.title}`);
      console.table(report.table);
    }
    if (json) console.log(JSON.stringify(chosen ? results[chosen] : results, null, 2));
  })
  .parseAsync();
