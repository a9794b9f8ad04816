import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import type { PastMatch } from '../../shared/protocol/players.ts';
import { to } from '../address.ts';
import { listingOf } from '../catalogue.ts';
import { useLoaded } from '../hooks.ts';
import { Awaited } from '../parts/awaited.tsx';
import { PlayerName } from '../parts/player-name.tsx';
import { visitor } from '../visitor.ts';
import { Change } from './labels.tsx';

export function History({ playerId }: { playerId: string }): JSX.Element {
  const [cursors, setCursors] = useState<string[]>([]);
  const page = useLoaded(() => visitor.api.history(playerId, cursors.at(-1)), cursors);
  const next = page instanceof Refusal ? undefined : page?.next;
  return (
    <section class="panel stack" aria-label="History">
      <h2>History</h2>
      <Awaited answer={page}>
        {({ matches }) =>
          matches.length === 0 ? (
            <p class="detail">No finished games to show. Each one appears here, with its replay.</p>
          ) : (
            <ul class="history">
              {matches.map((match) => (
                <Row key={match.id} match={match} />
              ))}
            </ul>
          )
        }
      </Awaited>
      {(next || cursors.length > 0) && (
        <div class="actions">
          <button disabled={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
            Newer
          </button>
          <button disabled={!next} onClick={() => setCursors([...cursors, next!])}>
            Older
          </button>
        </div>
      )}
    </section>
  );
}

function Row({ match }: { match: PastMatch }): JSX.Element {
  const { id, mode, startedAt, listed, seat, players, result, change } = match;
  const day = new Date(startedAt).toLocaleDateString('en', { dateStyle: 'medium' });
  const rivals = players.filter((_, index) => index !== seat);
  return (
    <li>
      <div>
        <p class="rivals-met">
          <b>{outcomeOf(match)}</b>
          {change !== null && <Change by={change} />}
          {rivals.length > 0 && <span class="detail">vs</span>}
          {rivals.map((rival) =>
            rival.id ? (
              <a href={to(`players/${rival.id}`)}>
                <PlayerName {...rival} />
              </a>
            ) : (
              <PlayerName {...rival} />
            ),
          )}
        </p>
        <p class="detail">
          {listingOf(mode).title} · {day}
          {!listed && ' · private'}
        </p>
      </div>
      {result.reason !== 'void' && (
        <a class="button quiet" href={to(`replay/${id}`)}>
          Replay
        </a>
      )}
    </li>
  );
}

function outcomeOf({ result: { ranks, winner }, seat }: PastMatch): string {
  if (ranks.length === 0) return 'No result';
  if (winner === seat) return 'Won';
  if (ranks.length > 2) return `Place ${ranks[seat]} of ${ranks.length}`;
  return ranks.length === 2 && ranks[0] === ranks[1] ? 'Drew' : 'Lost';
}
