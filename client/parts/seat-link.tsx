import type { ComponentChildren, JSX } from 'preact';
import { to } from '../address.ts';
import { useGoToTable, useStreamer } from '../streamer.ts';

/** A link to a seat. In streamer mode it is a button, because browsers show a link's URL on hover. */
export function SeatLink({ link, children }: { link: string; children: ComponentChildren }): JSX.Element {
  const [streamer] = useStreamer();
  const goToTable = useGoToTable();
  return streamer ? (
    <button class="primary" onClick={() => goToTable(link)}>
      {children}
    </button>
  ) : (
    <a class="button primary" href={to(`play/${link}`)}>
      {children}
    </a>
  );
}
