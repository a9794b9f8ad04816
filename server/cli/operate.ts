import type { Identity } from '../../shared/protocol/messages.ts';
import { readSettings } from '../platform/settings.ts';
import { send } from './bots/platform.ts';
import { orThrow, readUrl } from './game-flags.ts';
import { OperatorApi } from './operator-api.ts';

export interface OperatorFlags {
  url?: string;
  json?: boolean;
  undo?: boolean;
}

export async function ban(who: string, flags: OperatorFlags): Promise<void> {
  const answer = orThrow(await connect(flags).ban(who, !flags.undo));
  report(flags, answer, `${describe(answer.player)} is ${answer.banned ? 'banned' : 'not banned any more'}.`);
}

export async function resetPassword(who: string, flags: OperatorFlags): Promise<void> {
  const answer = orThrow(await connect(flags).resetPassword(who));
  const { player, password } = answer;
  report(flags, answer, `${describe(player)} is signed out everywhere. The new password is ${password}`);
}

export async function closeRoom(which: string, flags: OperatorFlags): Promise<void> {
  const answer = orThrow(await connect(flags).closeRoom(which));
  const ending = answer.matchId ? ` Its match ${answer.matchId} has ended, with no winner.` : '';
  report(flags, answer, `The ${answer.mode} room is closed.${ending}`);
}

export async function endTournament(which: string, flags: OperatorFlags): Promise<void> {
  const answer = orThrow(await connect(flags).endTournament(which));
  report(flags, answer, `The tournament ${answer.tournamentId} is over.`);
}

/** The operator token is sent only to `--url` or the local server, never to a host in a pasted link. */
function connect({ url }: OperatorFlags): OperatorApi {
  const { operatorToken, host, port } = readSettings({});
  if (!operatorToken) throw new Error("Set LANTERNFALL_OPERATOR_TOKEN to the server's operator token.");
  const local = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  const address = readUrl(url ?? `${local}:${port}`);
  return new OperatorApi(new URL(address.pathname.replace(/\/?$/, '/'), address), send, operatorToken);
}

function describe({ name, id }: Identity): string {
  return `${name} (${id})`;
}

function report({ json }: OperatorFlags, answer: object, line: string): void {
  console.log(json ? JSON.stringify(answer) : line);
}
