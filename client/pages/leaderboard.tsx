import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Leader } from '../../shared/protocol/players.ts';
import { to } from '../address.ts';
import { useLoaded, useTitle } from '../hooks.ts';
import { Awaited } from '../parts/awaited.tsx';
import { VERSUS } from '../parts/lineup.ts';
import { Tabs } from '../parts/tabs.tsx';
import { QuickPlay } from '../players/quick-play.tsx';
import { visitor } from '../visitor.ts';

export function LeaderboardPage({ mode = VERSUS[0].id }: { mode?: string }): JSX.Element {
  const board = useLoaded(() => visitor.api.leaderboard(mode), mode);
  const listing = VERSUS.find(({ id }) => id === mode);
  useTitle(`${listing?.title ?? 'No such'} leaderboard`);
  return (
    <section class="panel sheet stack">
      <h1>Leaderboard</h1>
      <Tabs
        label="Modes"
        tabs={VERSUS.map(({ id, title }) => ({ title, path: `leaderboard/${id}`, current: id === mode }))}
      />
      {listing ? (
        <Awaited answer={board}>{({ leaders }) => <Leaders leaders={leaders} />}</Awaited>
      ) : (
        <p class="empty">There is no leaderboard at this address. Choose a game above.</p>
      )}
      <p class="detail">
        To be listed, have an account, and play about a dozen rated games so that your rating settles.
      </p>
      {!(board instanceof Refusal) && <QuickPlay mode={mode} />}
    </section>
  );
}

function Leaders({ leaders }: { leaders: Leader[] }): JSX.Element {
  if (leaders.length === 0) return <p class="empty">Nobody is listed yet. The first place is free.</p>;
  return (
    <table class="leaders">
      <thead>
        <tr>
          <th>Rank</th>
          <th>Player</th>
          <th>Rating</th>
          <th>Games</th>
        </tr>
      </thead>
      <tbody>
        {leaders.map(({ id, name, rating, games }, index) => (
          <tr key={id} class={id === visitor.player?.id ? 'own' : ''}>
            <td>{index + 1}</td>
            <td>
              <a href={to(`players/${id}`)}>
                <bdi>{name}</bdi>
              </a>
            </td>
            <td>
              <b>{rating}</b>
            </td>
            <td>{games}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
