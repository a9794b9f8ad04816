import type { JSX } from 'preact';
import { to } from '../address.ts';
import { CATALOGUE, listingOf } from '../catalogue.ts';
import { Problem } from '../parts/fields.tsx';
import { MatchList } from '../parts/match-list.tsx';
import { ModeCard } from '../parts/mode-card.tsx';
import { RoomsPanel } from '../parts/rooms-panel.tsx';
import { useStartTable } from '../parts/start-table.ts';
import { unfinished } from '../room/unfinished.ts';
import { useGoToTable } from '../streamer.ts';
import { currentTournament } from '../tournament/current.ts';

const VERSUS_FIRST = [...CATALOGUE].sort((a, b) => Number(!!a.page) - Number(!!b.page));

export function Home(): JSX.Element {
  const { start, busy, problem } = useStartTable();
  const tournament = currentTournament.get();
  return (
    <div class="home">
      <section class="hero">
        <h1>Play by lantern light</h1>
        <p>Take on a bot now, or send a friend a link. No sign-up.</p>
        <button
          class="primary play-now"
          disabled={busy}
          onClick={() => start({ mode: CATALOGUE[0].id, bots: ['easy'] })}
        >
          Play now
        </button>
        <Problem text={problem} />
        <WayBack />
        {tournament && (
          <a class="button way-back" href={to(`tournament/${tournament.id}`)}>
            <span>
              Back to <bdi>{tournament.name}</bdi>
            </span>
          </a>
        )}
        <div class="links">
          <a class="button quiet" href={to('guide')}>
            Learn the tiles
          </a>
          <a class="button quiet" href="#rooms">
            Rooms and codes
          </a>
        </div>
      </section>
      <div class="modes">
        {VERSUS_FIRST.map((listing) => (
          <ModeCard key={listing.id} listing={listing} />
        ))}
      </div>
      <div class="cards">
        <RoomsPanel />
        <MatchList title="Playing now" status="live" />
        <MatchList title="Just finished" status="finished" />
      </div>
      <nav class="links" aria-label="More">
        <a class="button quiet" href={to('tv')}>
          Lanternfall TV
        </a>
        <a class="button quiet" href={to('broadcast')}>
          Streaming
        </a>
        <a class="button quiet" href={to('replay')}>
          Open a replay file
        </a>
      </nav>
    </div>
  );
}

/** Returns to an unfinished game. It is a button because a link would show its secret URL to a streamer's audience. */
function WayBack(): JSX.Element | null {
  const goToTable = useGoToTable();
  const table = unfinished.get();
  return table ? (
    <button onClick={() => goToTable(table.link)}>Back to your {listingOf(table.mode).title}</button>
  ) : null;
}
