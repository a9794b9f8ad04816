import type { ComponentChildren, JSX } from 'preact';
import { to } from '../address.ts';
import { useGoToTable, useStreamer } from '../streamer.ts';

/** Leads to a seat. For a streamer it is a button, because a browser shows a link's address under the pointer. */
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
