import { useEffect } from 'preact/hooks';
import { useRedraw } from './hooks.ts';
import { Saved } from './saved.ts';

const CHANGED = 'streamer';
const saved = new Saved<boolean>('streamer');

/** Whether this browser's screen is being broadcast, so that chat, links and codes must stay off it. */
export function useStreamer(): [on: boolean, set: (on: boolean) => void] {
  const redraw = useRedraw();
  useEffect(() => {
    const listening = new AbortController();
    for (const event of [CHANGED, 'storage']) addEventListener(event, redraw, listening);
    return () => listening.abort();
  }, []);
  const set = (on: boolean): void => {
    saved.set(on);
    dispatchEvent(new Event(CHANGED));
  };
  return [saved.get() ?? false, set];
}
