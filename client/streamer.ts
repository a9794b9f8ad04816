import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import { to } from './address.ts';
import { useRedraw } from './hooks.ts';
import { Saved } from './saved.ts';

const CHANGED = 'streamer';
const saved = new Saved<boolean>('streamer');

/** The URL shown in place of a table's link in streamer mode. The real link is kept in `history.state`. */
export const MASKED_ROOM = to('room');

let visits = 0;

/** Returns a function that navigates to a seat link. In streamer mode, the link never appears in the address bar. */
export function useGoToTable(): (link: string) => void {
  const { route } = useLocation();
  return (link) => {
    if (!saved.get()) return route(to(`play/${link}`));
    // The router ignores navigation to the current URL, which all masked rooms share, so a counter makes it unique.
    route(`${MASKED_ROOM}?${++visits}`);
    history.replaceState({ link }, '', MASKED_ROOM);
  };
}

/** Masks a seat link that was opened directly in streamer mode. It runs before the router starts. */
export function maskOpenedLink(): void {
  const link = /^play\/([^/]+)/.exec(location.pathname.slice(to('').length))?.[1];
  if (link && saved.get()) history.replaceState({ link }, '', MASKED_ROOM);
}

/** The streamer mode setting. While it is on, chat, links and codes are hidden from the broadcast. */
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
