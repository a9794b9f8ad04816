import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { useLayoutEffect } from 'preact/hooks';
import { useTableClient } from '../feeds/live.ts';
import { Notice } from '../parts/notice.tsx';
import { TableView } from '../room/table-view.tsx';
import { useStreamer } from '../streamer.ts';

/** Stands in the address bar for a streamer's link, which is then kept in the tab's history entry. */
const MASK = '/room';

export function TablePage({ link: shown }: { link?: string }): JSX.Element {
  const [streamer] = useStreamer();
  // Read on every change of address, since two masked rooms differ in their history entries alone.
  useLocation();
  const link = shown ?? (history.state as { link?: string } | null)?.link;
  useLayoutEffect(() => {
    if (link)
      history.replaceState({ link }, '', streamer ? MASK : location.pathname.replace(MASK, `/play/${link}`));
  }, [link, streamer]);
  return link ? (
    <Table link={link} />
  ) : (
    <Notice title="No such room">This address stands in for a room's link on a streamer's screen.</Notice>
  );
}

function Table({ link }: { link: string }): JSX.Element {
  return <TableView client={useTableClient(link)} />;
}
