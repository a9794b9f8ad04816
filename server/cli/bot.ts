import { EventEmitter, once } from 'node:events';
import { HUMAN_TEMPO, type Tempo } from '../../shared/bots/player.ts';
import type { Skill } from '../../shared/game/mode.ts';
import type { Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import type { Api } from '../../shared/protocol/api.ts';
import type { Platform } from '../../shared/protocol/connection.ts';
import { isLive, resultOf, type TableState } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { OnlineBot } from './bots/online-bot.ts';
import { nodePlatform } from './bots/platform.ts';
import type { ProgramPlayer } from './bots/program-player.ts';
import { checkProgramCanPlay, type ExecFlags, withPrograms } from './exec.ts';
import { type GameFlags, orThrow, readGame, readSkill, readUrl } from './game-flags.ts';
import { Progress } from './progress.ts';

const INVITATION = /^(.*\/)(?:play|watch)\/(\w+)\/?$/;
/** An external program spends real time choosing a move, so no thinking time is added. */
const PROGRAM_TEMPO: Tempo = { waitsForAnimation: true, thinkMs: [0, 0] };

export interface BotFlags extends GameFlags, ExecFlags {
  url: string;
  skill: string;
  invite?: boolean;
  games: number;
}

export function runBot(flags: BotFlags): Promise<void> {
  return withPrograms(flags, flags.exec === undefined ? 0 : 1, async ([program]) => {
    const url = readUrl(flags.url);
    const [, path = url.pathname, invitation] = INVITATION.exec(url.pathname) ?? [];
    const platform = nodePlatform(new URL(path, url));
    const skill = readSkill(flags.skill);
    await signIn(platform.api);
    const link = invitation ?? (await openRoom(platform.api, flags, skill));
    const games = await playGames(platform, link, flags, skill, program);
    if (flags.json) console.log(JSON.stringify({ games }));
  });
}

function say({ json }: BotFlags, line: string): void {
  console[json ? 'error' : 'log'](line);
}

async function signIn(api: Api): Promise<void> {
  api.token = process.env.LANTERNFALL_BOT_TOKEN?.trim();
  if (!api.token) return void (api.token = orThrow(await api.createGuest({ bot: true })).token);
  if (!/^[\w.-]+$/.test(api.token)) throw new Error('LANTERNFALL_BOT_TOKEN is not a token.');
  const { bot, name } = orThrow(await api.me(), 'LANTERNFALL_BOT_TOKEN could not be used. ');
  if (!bot) throw new Error(`LANTERNFALL_BOT_TOKEN belongs to ${name}, who is not marked as a bot.`);
}

async function openRoom(api: Api, flags: BotFlags, skill: Skill): Promise<string> {
  const { mode, options } = readGame(flags);
  if (flags.exec) checkProgramCanPlay(mode);
  const bots = flags.invite ? [] : Array<Skill>(mode.seats.min - 1).fill(skill);
  const links = orThrow(await api.createTable({ mode: mode.id, options, bots, listed: !flags.invite }));
  if (flags.invite) say(flags, `Play it at ${new URL(`play/${links.seatLink}`, api.base).href}`);
  say(flags, `Watch it at ${new URL(`watch/${links.watchLink}`, api.base).href}`);
  return links.seatLink;
}

async function playGames(
  platform: Platform,
  link: string,
  flags: BotFlags,
  skill: Skill,
  program: ProgramPlayer | undefined,
): Promise<object[]> {
  const events = new EventEmitter();
  let fault: Refusal | undefined;
  const { client } = new OnlineBot(platform, link, {
    skill,
    tempo: program ? PROGRAM_TEMPO : HUMAN_TEMPO,
    choose: program && ((position) => program.choose(position)),
    onForfeit: (cause) => {
      fault = cause;
      if (program!.proven) console.error(`Resigned. ${cause.message}`);
      else client.connection.close(cause);
    },
    onChange: () => events.emit('change'),
  });

  const games: object[] = [];
  while (games.length < flags.games) {
    const { state, seat } = await playGame(client, events, !!program);
    const result = resultOf(state)!;
    const replay = new URL(`replay/${state.matchId}`, platform.api.base).href;
    const outcome = result.winner === seat ? 'Won' : result.winner === null ? 'No winner' : 'Lost';
    say(flags, `${outcome} (${result.reason}), scores ${result.scores.join(' to ')}. Replay: ${replay}`);
    orThrow(client.verdict, 'The match did not verify. ');
    games.push({ id: state.matchId, seat, result, replay, forfeit: fault?.message });
    fault = undefined;
  }
  client.connection.close();
  return games;
}

/** Plays one game and returns its verified final state. It readies again if a host's change clears its ready flag. */
async function playGame(
  client: TableClient,
  events: EventEmitter,
  byProgram: boolean,
): Promise<{ state: TableState; seat: number }> {
  const { connection } = client;
  const progress = new Progress();
  let firstGame: number | undefined;
  let played: { state: TableState; seat: number } | undefined;
  for (; ; await once(events, 'change')) {
    const { state, status, admission } = connection;
    const { seat } = client;
    if (status === 'closed') orThrow(connection.problem);
    if (admission && !admission.invitation)
      throw new Error(`That link gives no seat. ${admission.noSeat?.message ?? 'It is for watching.'}`);
    progress.show(status === 'online' ? `Move ${state!.seq}` : 'Connecting…');
    if (!state || seat === undefined) continue;
    if (byProgram) checkProgramCanPlay(orThrow(findMode(state.mode)));

    firstGame ??= isLive(state) ? state.game : state.game + 1;
    if (state.game >= firstGame && state.matchId !== '') played = { state, seat };
    // The table may have been reset while the bot was disconnected, so the bot never saw its game end.
    else if (played && isLive(played.state)) played = undefined;
    if (!played && status === 'online' && !state.players[seat].ready) void client.ready();
    if (played && !isLive(played.state) && client.verdict) break;
  }
  progress.clear();
  return played;
}
