import type { JSX } from 'preact';
import { ErrorBoundary, lazy, Route, Router } from 'preact-iso';
import { useRef, useState } from 'preact/hooks';
import { Home } from './pages/home.tsx';
import { Notice } from './parts/notice.tsx';

// Only pages that show a game load the rules, the socket client and Phaser.
const Table = lazy(async () => (await import('./pages/table.tsx')).TablePage);
const Replay = lazy(async () => (await import('./pages/replay.tsx')).ReplayPage);

const Campaign = lazy(async () => (await import('./pages/campaign.tsx')).CampaignPage);
const Bricks = lazy(async () => (await import('./pages/bricks.tsx')).BricksPage);
const Guide = lazy(async () => (await import('./pages/guide.tsx')).GuidePage);

const Tv = lazy(async () => (await import('./pages/tv.tsx')).TvPage);
const Overlay = lazy(async () => (await import('./pages/overlay.tsx')).OverlayPage);
const Broadcast = lazy(async () => (await import('./pages/broadcast.tsx')).BroadcastPage);

const Account = lazy(async () => (await import('./pages/account.tsx')).AccountPage);
const Leaderboard = lazy(async () => (await import('./pages/leaderboard.tsx')).LeaderboardPage);
const Profile = lazy(async () => (await import('./pages/profile.tsx')).ProfilePage);

const NewTournament = lazy(async () => (await import('./pages/new-tournament.tsx')).NewTournamentPage);
const Tournament = lazy(async () => (await import('./pages/tournament.tsx')).TournamentPage);
const TournamentOverlay = lazy(
  async () => (await import('./pages/tournament-overlay.tsx')).TournamentOverlayPage,
);

function Missing(): JSX.Element {
  return <Notice title="No such page">Check that the address was copied whole.</Notice>;
}

export function Routes(): JSX.Element {
  const main = useRef<HTMLElement>(null);
  const [loading, setLoading] = useState(false);
  // The link that was followed has gone, or is in the header. A page that keeps or places the focus is left alone.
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
          <Route path="/" component={Home} />
          <Route path="/play/:link" component={Table} />
          <Route path="/watch/:link" component={Table} />
          <Route path="/room" component={Table} />
          <Route path="/tv" component={Tv} />
          <Route path="/overlay/:secret" component={Overlay} />
          <Route path="/broadcast" component={Broadcast} />
          <Route path="/replay/:id?" component={Replay} />
          <Route path="/campaign" component={Campaign} />
          <Route path="/bricks" component={Bricks} />
          <Route path="/guide/:topic?" component={Guide} />
          <Route path="/account" component={Account} />
          <Route path="/leaderboard/:mode?" component={Leaderboard} />
          <Route path="/players/:id" component={Profile} />
          <Route path="/tournament" component={NewTournament} />
          <Route path="/tournament/:id" component={Tournament} />
          <Route path="/tournament/:id/overlay" component={TournamentOverlay} />
          <Route default component={Missing} />
        </Router>
      </ErrorBoundary>
    </main>
  );
}
