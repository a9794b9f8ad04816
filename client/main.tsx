import { render } from 'preact';
import { AppLocation } from './parts/app-location.tsx';
import { Header } from './parts/header.tsx';
import { LoadFailure } from './parts/load-failure.tsx';
import { Offline } from './parts/offline.tsx';
import { QueueSlot } from './players/quick-play.tsx';
import { Routes } from './routes.tsx';
import { maskOpenedLink } from './streamer.ts';
import { TournamentCalls } from './tournament/calls.ts';

maskOpenedLink();
render(
  <AppLocation>
    <Header />
    <LoadFailure />
    <QueueSlot />
    <TournamentCalls />
    <Routes />
    <Offline />
  </AppLocation>,
  document.getElementById('app')!,
);
