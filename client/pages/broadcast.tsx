import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import { useLoaded, useTitle } from '../hooks.ts';
import { Awaited } from '../parts/awaited.tsx';
import { StreamerSwitch } from '../parts/fields.tsx';
import { ShareLink } from '../parts/share-link.tsx';
import { visitor } from '../visitor.ts';

async function loadKey(): Promise<{ key: string } | Refusal> {
  const player = await visitor.signIn();
  return player instanceof Refusal ? player : visitor.api.overlayKey();
}

export function BroadcastPage(): JSX.Element {
  useTitle('Streaming');
  const overlay = useLoaded(loadKey, 'overlay');
  return (
    <section class="panel notice stack">
      <h1>Streaming</h1>
      <p>
        Add this address to OBS as a browser source, at 1280 × 720. It follows you from room to room and shows
        boards, names and scores on a transparent background, at the room's spectator delay.
      </p>
      <Awaited answer={overlay}>
        {({ key }) => <ShareLink label="Your overlay" path={`overlay/${key}`} secret />}
      </Awaited>
      <p class="detail">Keep it to yourself: it shows your private games too. It gives nobody a seat.</p>
      <StreamerSwitch />
    </section>
  );
}
