import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import { to } from '../address.ts';
import { listingOf } from '../catalogue.ts';
import { usePolled } from '../hooks.ts';
import { visitor } from '../visitor.ts';
import { PlayerName } from './player-name.tsx';

const SHOWN = 6;
const REFRESH_MS = 5000;

/** Lists public matches, and renders nothing if there are none. */
export function MatchList({
  title,
  status,
}: {
  title: string;
  status: 'live' | 'finished';
}): JSX.Element | null {
  const page = usePolled(() => visitor.api.matches(status), REFRESH_MS);
  const matches =
    !page || page instanceof Refusal ? [] : page.matches.filter(({ result }) => result?.reason !== 'void');
  if (matches.length === 0) return null;
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <ul class="matches">
        {matches.slice(0, SHOWN).map(({ id, mode, players, watchLink }) => (
          <li key={id}>
            <a href={to(watchLink ? `watch/${watchLink}` : `replay/${id}`)}>
              <b>{listingOf(mode).title}</b>
              {players.map((player) => (
                <PlayerName {...player} />
              ))}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
