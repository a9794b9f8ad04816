import { EventEmitter, once } from 'node:events';
import { HUMAN_TEMPO } from '../../shared/bots/player.ts';
import type { Skill } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Api } from '../../shared/protocol/api.ts';
import { resultOf } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { OnlineBot } from '../online/online-bot.ts';
import { nodePlatform } from '../online/platform.ts';
import { type GameFlags, orThrow, readGame, readSkill, readUrl } from './game-flags.ts';
import { Progress } from './progress.ts';

const INVITATION = /^(.*\/)(?:play|watch)\/(\w+)\/?$/;

export interface BotFlags extends GameFlags {
  url: string;
  skill: string;
  invite?: boolean;
  games: number;
}

export async function runBot(flags: BotFlags): Promise<void> {
  const url = readUrl(flags.url);
  const skill = readSkill(flags.skill);
  const [, path = url.pathname, invitation] = INVITATION.exec(url.pathname) ?? [];
  const platform = nodePlatform(new URL(path, url));
  const { api } = platform;
  const say = flags.json ? console.error : console.log;

  api.token = orThrow(await api.createGuest({ bot: true })).token;
  const link = invitation ?? (await openRoom(api, flags, skill, say));
  const events = new EventEmitter();
  const { client } = new OnlineBot(platform, link, {
    skill,
    tempo: HUMAN_TEMPO,
    onChange: () => events.emit('change'),
  });

  const games: object[] = [];
  for (let last = ''; games.length < flags.games;) {
    await nextVerdict(client, events, last);
    const state = client.connection.state!;
    const result = resultOf(state)!;
    const replay = new URL(`replay/${state.matchId}`, api.base).href;
    const outcome = result.winner === client.seat ? 'Won' : result.winner === null ? 'No winner' : 'Lost';
    say(`${outcome} (${result.reason}), scores ${result.scores.join(' to ')}. Replay: ${replay}`);
    orThrow(client.verdict, 'The match did not verify. ');
    games.push({ id: state.matchId, seat: client.seat, result, replay });
    last = state.matchId;
    if (games.length < flags.games) void client.ready();
  }
  client.connection.close();
  if (flags.json) console.log(JSON.stringify({ games }));
}

async function openRoom(
  api: Api,
  flags: BotFlags,
  skill: Skill,
  say: (line: string) => void,
): Promise<string> {
  const { mode, options } = readGame(flags);
  const bots = flags.invite ? [] : Array<Skill>(mode.seats.min - 1).fill(skill);
  const links = orThrow(await api.createTable({ mode: mode.id, options, bots, listed: !flags.invite }));
  if (flags.invite) say(`Play it at ${new URL(`play/${links.seatLink}`, api.base).href}`);
  say(`Watch it at ${new URL(`watch/${links.watchLink}`, api.base).href}`);
  return links.seatLink;
}

async function nextVerdict(client: TableClient, events: EventEmitter, lastMatchId: string): Promise<void> {
  const { connection } = client;
  const progress = new Progress();
  while (!client.verdict || connection.state?.matchId === lastMatchId) {
    await once(events, 'change');
    if (connection.status === 'closed') orThrow(connection.problem);
    if (connection.admission && !connection.admission.invitation)
      orThrow(new Refusal('full', 'That link gives no seat: the room is full, or the link is for watching.'));
    progress.show(connection.status === 'online' ? `Move ${connection.state!.seq}` : 'Connecting…');
  }
  progress.clear();
}
