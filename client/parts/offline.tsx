import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { RETRY_MS, useChanges } from '../hooks.ts';
import { reach } from '../reach.ts';

/** Warns that the page may be out of date while the server is unreachable, and probes the server until it responds. */
export function Offline(): JSX.Element | null {
  useChanges(reach);
  useEffect(() => {
    if (!reach.lost) return;
    const timer = setInterval(() => reach.probe(), RETRY_MS);
    return () => clearInterval(timer);
  }, [reach.lost]);
  return reach.lost ? (
    <p class="offline" role="alert">
      <b>Offline.</b> This page catches up when the server answers again.
    </p>
  ) : null;
}
