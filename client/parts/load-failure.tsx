import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A browser never asks again for a script that failed to load, so only a reload brings back what it draws. */
export function LoadFailure(): JSX.Element | null {
  const [failed, setFailed] = useState(false);
  useEffect(() => addEventListener('vite:preloadError', () => setFailed(true)), []);
  return failed ? (
    <aside class="banner" aria-label="Not loaded">
      <p role="alert">Part of this page did not load. The server may be away, or may have been updated.</p>
      <button onClick={() => location.reload()}>Reload</button>
    </aside>
  ) : null;
}
