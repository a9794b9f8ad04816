import { Argument, InvalidArgumentError, program } from 'commander';
import { abuseSuite } from './abuse/suite.ts';
import { balanceSuite, campaignSuite } from './balance/suite.ts';
import { bricksSuite } from './bricks/suite.ts';
import { clusterSuite } from './cluster/suite.ts';
import { duelsSuite } from './duels/suite.ts';
import { engineSuite } from './engine/suite.ts';
import { fieldsSuite } from './fields/suite.ts';
import { framesSuite } from './frames/suite.ts';
import { type Options, printReport, type Report } from './harness/suite.ts';
import { recoverySuite } from './recovery/suite.ts';
import { serverSuite } from './server/suite.ts';
import { spectatorsSuite } from './spectators/suite.ts';

const SUITES: Record<string, (options: Options) => Report | Promise<Report>> = {
  engine: engineSuite,
  bricks: bricksSuite,
  server: serverSuite,
  duels: duelsSuite,
  fields: fieldsSuite,
  spectators: spectatorsSuite,
  cluster: clusterSuite,
  recovery: recoverySuite,
  abuse: abuseSuite,
  frames: framesSuite,
  balance: balanceSuite,
  campaign: campaignSuite,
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
  .option('--scale <factor>', 'multiply the load, as by 0.1 for a quick look', readScale, 1)
  .option('--only <text>', 'in the abuse suite, run the scenarios whose names contain this text')
  .option('--no-peer', 'in the server suite, run our side alone')
  .option('--profile <file>', "write a CPU profile of our server's steady load (server, duels, fields)")
  .action(async (chosen: string | undefined, { json, ...options }: Options & { json?: boolean }) => {
    const reports: Record<string, Report> = {};
    for (const name of chosen ? [chosen] : Object.keys(SUITES)) {
      reports[name] = await SUITES[name](options);
      if (!json) printReport(name, reports[name]);
    }
    if (json) console.log(JSON.stringify(chosen ? reports[chosen] : reports, null, 2));
  })
  .parseAsync();
