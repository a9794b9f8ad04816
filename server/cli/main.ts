#!/usr/bin/env node
import '../../scripts/require-node.js';
import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Command, Option } from 'commander';
import type { BotFlags } from './bot.ts';
import { wholeNumber } from './flags.ts';
import type { LoadFlags } from './load.ts';
import type { OperatorFlags } from './operate.ts';
import type { SelfplayFlags } from './selfplay.ts';
import manifest from '../../package.json' with { type: 'json' };

const DEFAULT_URL = 'http://127.0.0.1:2567';

const modeOption = (): Option => new Option('--mode <mode>', 'the game mode').default('duel');
const optionsOption = (): Option =>
  new Option('--options <json>', `the mode's options, such as '{"level":31}'`).default('{}');
const execOption = (): Option =>
  new Option('--exec <command>', 'a program that plays match-3 over JSON lines (see docs/protocol.md)');
const moveMsOption = (): Option =>
  new Option('--move-ms <ms>', "the program's time limit for a move")
    .argParser(wholeNumber(1, 600_000))
    .default(2000);
const jsonOption = (): Option => new Option('--json', 'print one JSON document and nothing else');
const dataOption = (): Option =>
  new Option('--data <folder>', 'the folder of the SQLite store (default: data)');

const printError = (text: string): void => console.error(text.trim().replace(/\s*\p{Cc}+/gu, ' '));

/** Parses `.env`. Line endings are normalised first, because Node's parser does not end a line at a lone CR. */
function readEnvFile(): object {
  return parseEnv(new TextDecoder().decode(readFileSync('.env')).replace(/\r\n?/g, '\n'));
}

const program = new Command('lanternfall')
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ outputError: printError });

// Each command is imported only when it runs, so that it does not load the other commands' libraries.
program
  .command('serve')
  .description('serve the game, the API and the client on one port')
  .option('--port <port>', 'the port to listen on (default: 2567)')
  .option('--host <address>', 'the address to listen on; 0.0.0.0 lets others in (default: 127.0.0.1)')
  .addOption(dataOption())
  .option('--trusted-proxies <count>', 'how many proxies stand in front (default: 0)')
  .option('--max-rooms <count>', 'the most rooms in this process (default: 10000)')
  .option('--sockets-per-address <count>', 'the most sockets from one address (default: 2000)')
  .option('--log-level <level>', 'silent, error, warn, info or debug (default: info)')
  .action(async (flags: object) => (await import('./serve.ts')).serve(flags));

program
  .command('simulate')
  .description('answer rule questions: one JSON request per line in, one JSON answer per line out')
  .action(async () => (await import('./simulate.ts')).simulate());

program
  .command('selfplay')
  .description('play bots against each other offline')
  .addOption(modeOption())
  .option('--games <count>', 'how many games to play', wholeNumber(1), 1)
  .option(
    '--bots <list>',
    'a bot for each seat: easy, medium, hard or exec, with commas between (default: all medium)',
  )
  .addOption(execOption())
  .addOption(moveMsOption())
  .option('--seed <text>', 'the same seed gives the same games (default: a random one)')
  .option('--out <folder>', 'write one replay file per game here')
  .addOption(optionsOption())
  .addOption(jsonOption())
  .action(async (flags: SelfplayFlags) => (await import('./selfplay.ts')).runSelfplay(flags));

program
  .command('verify')
  .description("replay matches, and check each one's seed commitment and result")
  .argument('<replays...>', 'replay files, or the addresses of replays')
  .option('--url <address>', 'a server, to compare each replay with the match that it has stored')
  .addOption(jsonOption())
  .action(async (sources: string[], flags: object) => (await import('./verify.ts')).verify(sources, flags));

program
  .command('bot')
  .description('play online through the public protocol, as LANTERNFALL_BOT_TOKEN or as a new guest')
  .option(
    '--url <address>',
    "a server's address to open a room there, or an invitation to join one",
    DEFAULT_URL,
  )
  .addOption(modeOption())
  .option('--skill <skill>', 'easy, medium or hard', 'medium')
  .addOption(execOption())
  .addOption(moveMsOption())
  .option('--invite', "wait for people to join the new room, instead of playing the server's bots")
  .option('--games <count>', 'how many games to play', wholeNumber(1), 1)
  .addOption(optionsOption())
  .addOption(jsonOption())
  .action(async (flags: BotFlags) => (await import('./bot.ts')).runBot(flags));

program
  .command('load')
  .description('keep bot matches going over real sockets, and report errors and latency')
  .option('--url <address>', "the server's address", DEFAULT_URL)
  .addOption(modeOption())
  .option('--matches <count>', 'how many matches at once', wholeNumber(1), 10)
  .option('--spectators <count>', 'spectators for each match', wholeNumber(0), 0)
  .option('--seconds <count>', 'how long to keep them going', wholeNumber(1), 30)
  .addOption(
    new Option('--tournament <format>', 'play one whole tournament instead')
      .choices(['swiss', 'knockout'])
      .conflicts(['matches', 'spectators', 'seconds']),
  )
  .option('--players <count>', "the tournament's players (default: 16)", wholeNumber(2, 256))
  .option('--think <ms>', "a bot's mean time to choose a move", wholeNumber(0, 30_000), 400)
  .addOption(optionsOption())
  .addOption(jsonOption())
  .action(async (flags: LoadFlags) => (await import('./load.ts')).runLoad(flags));

program
  .command('backup')
  .description('copy the SQLite store, safely, while the server runs')
  .argument('<file>', 'the new file to write')
  .addOption(dataOption())
  .action(async (file: string, flags: object) => (await import('./backup.ts')).backup(file, flags));

const operatorCommand = (name: string): Command =>
  program
    .command(name)
    .option('--url <address>', "the server's address (default: where `serve` would listen)")
    .addOption(jsonOption())
    .addHelpText(
      'after',
      "\nIt needs the server's LANTERNFALL_OPERATOR_TOKEN, in the environment or in .env.",
    );

operatorCommand('ban')
  .description('stop a player from signing in or playing, and take them off the leaderboards')
  .argument('<player>', 'a name, an id or the address of a profile')
  .option('--undo', 'lift the ban')
  .action(async (who: string, flags: OperatorFlags) => (await import('./operate.ts')).ban(who, flags));

operatorCommand('reset-password')
  .description('give an account a new random password, and sign it out everywhere')
  .argument('<player>', 'a name, an id or the address of a profile')
  .action(async (who: string, flags: OperatorFlags) =>
    (await import('./operate.ts')).resetPassword(who, flags),
  );

operatorCommand('close-room')
  .description('close a room for good, and end its match with no winner')
  .argument('<room>', 'a link, a code, or the id of a match, a table or a room in the monitor')
  .action(async (which: string, flags: OperatorFlags) =>
    (await import('./operate.ts')).closeRoom(which, flags),
  );

operatorCommand('end-tournament')
  .description('end a tournament where it stands, with no winner')
  .argument('<tournament>', 'its address or id')
  .action(async (which: string, flags: OperatorFlags) =>
    (await import('./operate.ts')).endTournament(which, flags),
  );

try {
  // Variables that are already set in the environment override those in `.env`.
  if (existsSync('.env')) Object.assign(process.env, readEnvFile(), { ...process.env });
  await program.parseAsync();
} catch (error) {
  printError(`error: ${(error as Error).message}`);
  process.exit(1);
}
