import { type JSX, render } from 'preact';
import { ErrorBoundary, lazy, Route, Router } from 'preact-iso';
import { Home } from './pages/home.tsx';
import { AppLocation } from './parts/app-location.tsx';
import { Header } from './parts/header.tsx';
import { LoadFailure } from './parts/load-failure.tsx';
import { Notice } from './parts/notice.tsx';
import { QueueSlot } from './players/quick-play.tsx';
import { TournamentCalls } from './tournament/calls.ts';

// Only pages that show a game load the rules, the socket client and Phaser.
const Table = lazy(async () => (await import('./pages/table.tsx')).TablePage);
const Replay = lazy(async () => (await import('./pages/replay.tsx')).ReplayPage);

const Campaign = lazy(async () => (await import('./pages/campaign.tsx')).CampaignPage);
const Bricks = lazy(async () => (await import('./pages/bricks.tsx')).BricksPage);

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

render(
  <AppLocation>
    <Header />
    <LoadFailure />
    <QueueSlot />
    <TournamentCalls />
    <main>
      <ErrorBoundary>
        <Router>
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
  </AppLocation>,
  document.getElementById('app')!,
);
