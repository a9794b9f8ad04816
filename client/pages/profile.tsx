import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import { to } from '../address.ts';
import { listingOf } from '../catalogue.ts';
import { useLoaded, useTitle } from '../hooks.ts';
import { Notice, Refused } from '../parts/notice.tsx';
import { History } from '../players/history.tsx';
import { LabelledName, ratingText } from '../players/labels.tsx';
import { RatingChart } from '../players/rating-chart.tsx';
import { useVisitor } from '../visitor.ts';

export function ProfilePage({ id }: { id: string }): JSX.Element {
  const { api, player } = useVisitor();
  const own = player?.id === id;
  const profile = useLoaded(() => api.profile(id), `${id} ${player?.name}`);
  useTitle(profile && !(profile instanceof Refusal) ? profile.name : 'Profile');
  if (!profile) return <Notice title="Loading the profile…" />;
  if (profile instanceof Refusal)
    return (
      <Refused title="This profile cannot be shown" refusal={profile}>
        The account may have been deleted, or the address cut short.
      </Refused>
    );
  return (
    <div class="sheet stack">
      <section class="panel stack">
        <h1>
          <LabelledName player={profile} />
        </h1>
        <p class="detail">
          Here since {new Date(profile.createdAt).toLocaleDateString('en', { dateStyle: 'long' })}.{' '}
          {profile.bot
            ? 'A program plays here, so its games are not rated.'
            : profile.ratings.length === 0 && 'No rated games yet.'}
        </p>
        {own && (
          <a class="button" href={to('account')}>
            {profile.account ? 'Your account' : 'Keep your games with an account'}
          </a>
        )}
      </section>
      <div class="ratings">
        {profile.ratings.map((entry) => (
          <section key={entry.mode} class="panel stack" aria-label={`${listingOf(entry.mode).title} rating`}>
            <h2>
              {listingOf(entry.mode).title} <b>{ratingText(entry)}</b>
            </h2>
            <RatingChart ratings={entry.chart} />
            <p class="detail">
              {entry.games} rated {entry.games === 1 ? 'game' : 'games'}
              {entry.provisional && ' · provisional'}
            </p>
          </section>
        ))}
      </div>
      <History key={`${id} ${own}`} playerId={id} />
    </div>
  );
}
