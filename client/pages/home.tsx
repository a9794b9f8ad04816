import type { JSX } from 'preact';
import { to } from '../address.ts';
import { CATALOGUE } from '../catalogue.ts';
import { MatchList } from '../parts/match-list.tsx';
import { ModeCard } from '../parts/mode-card.tsx';
import { RoomsPanel } from '../parts/rooms-panel.tsx';

export function Home(): JSX.Element {
  return (
    <div class="home">
      <section class="hero">
        <h1>Play by lantern light</h1>
        <p>Take on a bot now, or send a friend a link. No sign-up.</p>
        <a class="button quiet" href="#rooms">
          Rooms, codes and tournaments
        </a>
      </section>
      <div class="cards">
        {CATALOGUE.map((listing) => (
          <ModeCard key={listing.id} listing={listing} />
        ))}
      </div>
      <div class="cards">
        <RoomsPanel />
        <MatchList title="Playing now" status="live" />
        <MatchList title="Just finished" status="finished" />
      </div>
      <nav class="links">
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
