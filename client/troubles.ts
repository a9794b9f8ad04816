import type { Refusal } from '../shared/game/refusal.ts';
import { isTemporary } from '../shared/protocol/api.ts';

/** A heading and advice for each refusal code. The refusal's own message gives the details. */
const TROUBLES: Record<string, [title: string, advice: string]> = {
  expired: ['This room has closed', 'Ask for a new link, or start a game of your own.'],
  closed: ['This room was closed', 'Its links no longer work. You can start another game.'],
  kicked: ['Removed from the room', 'You can still play elsewhere, or host a room of your own.'],
  banned: ['Banned from this server', 'If that is a mistake, ask whoever runs the server.'],
  replaced: ['Open elsewhere', 'Go on in another tab, or close one and try again here.'],
  left: ['Not at this table', ''],
  signed_out: ['Signed out', ''],
  unreachable: ['No connection', ''],
  rate_limited: ['Too many requests', ''],
  server_full: ['The server is full', ''],
};

export function titleOf({ code }: Refusal): string | undefined {
  return TROUBLES[code]?.[0];
}

/** Tells a player what happened and what to do next. It returns `''` if there is no refusal. */
export function explain(refusal: Refusal | undefined): string {
  if (!refusal) return '';
  if (refusal.code === 'unreachable') return 'The server cannot be reached. Check your connection.';
  // Remove the leading field name from a validation message, because it is meant for API clients.
  return `${refusal.message.replace(/^\w+: /, '')} ${TROUBLES[refusal.code]?.[1] ?? ''}`.trim();
}

/** Like `explain`, for a request that the page retries automatically. */
export function explainLoad(refusal: Refusal): string {
  return explain(refusal) + (isTemporary(refusal) ? ' This page keeps trying.' : '');
}
