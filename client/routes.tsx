import type { AnyComponent, JSX } from 'preact';
import { ErrorBoundary, lazy, Route, Router } from 'preact-iso';
import { useRef, useState } from 'preact/hooks';
import { PAGES, type Page } from '../shared/protocol/pages.ts';
import { Home } from './pages/home.tsx';
import { Notice } from './parts/notice.tsx';

const Table = lazy(async () => (await import('./pages/table.tsx')).TablePage);

/** Every page but the home page is loaded on demand, so that only game pages load the rules and Phaser. */
const COMPONENTS: Record<Page, AnyComponent<never>> = {
  home: Home,
  play: Table,
  watch: Table,
  maskedRoom: Table,
  tv: lazy(async () => (await import('./pages/tv.tsx')).TvPage),
  overlay: lazy(async () => (await import('./pages/overlay.tsx')).OverlayPage),
  broadcast: lazy(async () => (await import('./pages/broadcast.tsx')).BroadcastPage),
  replay: lazy(async () => (await import('./pages/replay.tsx')).ReplayPage),
  campaign: lazy(async () => (await import('./pages/campaign.tsx')).CampaignPage),
  bricks: lazy(async () => (await import('./pages/bricks.tsx')).BricksPage),
  guide: lazy(async () => (await import('./pages/guide.tsx')).GuidePage),
  account: lazy(async () => (await import('./pages/account.tsx')).AccountPage),
  leaderboard: lazy(async () => (await import('./pages/leaderboard.tsx')).LeaderboardPage),
  profile: lazy(async () => (await import('./pages/profile.tsx')).ProfilePage),
  newTournament: lazy(async () => (await import('./pages/new-tournament.tsx')).NewTournamentPage),
  tournament: lazy(async () => (await import('./pages/tournament.tsx')).TournamentPage),
  tournamentOverlay: lazy(async () => (await import('./pages/tournament-overlay.tsx')).TournamentOverlayPage),
};

function Missing(): JSX.Element {
  return <Notice title="No such page">Check that the address was copied whole.</Notice>;
}

export function Routes(): JSX.Element {
  const main = useRef<HTMLElement>(null);
  const [loading, setLoading] = useState(false);
  // After navigation the focused link is gone or is in the header, so focus `main` unless the page already has focus.
  const arrive = (): void => {
    setLoading(false);
    if (!main.current!.contains(document.activeElement)) main.current!.focus({ preventScroll: true });
  };
  return (
    <main ref={main} tabIndex={-1} aria-busy={loading}>
      <ErrorBoundary>
        <Router
          onLoadStart={() => setLoading(true)}
          onLoadEnd={() => setLoading(false)}
          onRouteChange={arrive}
        >
          {[
            ...Object.entries(PAGES).map(([page, path]) => (
              <Route path={path} component={COMPONENTS[page as Page] as AnyComponent} />
            )),
            <Route default component={Missing} />,
          ]}
        </Router>
      </ErrorBoundary>
    </main>
  );
}
