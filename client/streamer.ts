import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import { to } from './address.ts';
import { useRedraw } from './hooks.ts';
import { Saved } from './saved.ts';

const CHANGED = 'streamer';
const saved = new Saved<boolean>('streamer');

/** Stands in the address bar for a streamer's link, which is then kept in the tab's history entry. */
export const MASKED_ROOM = to('room');

let visits = 0;

/** Returns a function that goes to a seat link. A streamer's address bar never holds the link, even for a moment. */
export function useGoToTable(): (link: string) => void {
  const { route } = useLocation();
  return (link) => {
    if (!saved.get()) return route(to(`play/${link}`));
    // The router ignores a move to the address that it has already, and every masked room has the same one.
    route(`${MASKED_ROOM}?${++visits}`);
    history.replaceState({ link }, '', MASKED_ROOM);
  };
}

/** For a streamer who opens a seat link itself. It runs before the router starts, and before any page has loaded. */
export function maskOpenedLink(): void {
  const link = /^play\/([^/]+)/.exec(location.pathname.slice(to('').length))?.[1];
  if (link && saved.get()) history.replaceState({ link }, '', MASKED_ROOM);
}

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
