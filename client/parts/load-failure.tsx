import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { reach } from '../reach.ts';

/** Shows a banner when a script fails to load. Browsers never retry such a script, so the page must be reloaded. */
export function LoadFailure(): JSX.Element | null {
  const [failed, setFailed] = useState(false);
  useEffect(() => addEventListener('vite:preloadError', () => setFailed(true)), []);
  useEffect(() => {
    if (!failed) return;
    reach.addEventListener('change', () => reach.lost || location.reload());
    reach.probe();
  }, [failed]);
  return failed ? (
    <aside class="banner" aria-label="Not loaded">
      <p role="alert">Part of this page did not load. The server may be away, or may have been updated.</p>
      <button onClick={() => location.reload()}>Reload</button>
    </aside>
  ) : null;
}
