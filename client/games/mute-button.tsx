import type { JSX } from 'preact';
import { useChanges } from '../hooks.ts';
import { useCues } from './cues.ts';

export function MuteButton(): JSX.Element {
  const { speaker } = useCues();
  useChanges(speaker);
  const { muted } = speaker;
  return (
    <button class="mute" aria-label="Mute" aria-pressed={muted} onClick={() => speaker.setMuted(!muted)}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 9.5h3.5L11 5.5v13L6.5 14.5H3Z" fill="currentColor" />
        <path d={muted ? 'M15.5 9l6 6m0-6l-6 6' : 'M15 9q2.4 3 0 6M18 6q5 6 0 12'} fill="none" />
      </svg>
    </button>
  );
}
