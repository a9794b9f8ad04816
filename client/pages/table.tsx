import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { resultOf } from '../../shared/protocol/state.ts';
import { to } from '../address.ts';
import { useTableClient } from '../feeds/live.ts';
import { useLoaded } from '../hooks.ts';
import { Notice } from '../parts/notice.tsx';
import { TableView } from '../room/table-view.tsx';
import { forgetTable, unfinished } from '../room/unfinished.ts';
import { MASKED_ROOM, useStreamer } from '../streamer.ts';
import { visitor } from '../visitor.ts';

export function TablePage({ link: shown }: { link?: string }): JSX.Element {
  const [streamer] = useStreamer();
  // `useLocation` re-renders on every navigation. Masked rooms need that, because they differ only in `history.state`.
  const { path } = useLocation();
  const link = shown ?? (history.state as { link?: string } | null)?.link;
  // Taking a seat needs an identity, so a new visitor signs in first. If that fails, the connection retries it.
  const needsSignIn = !!link && !path.startsWith('/watch/') && !visitor.api.token;
  const asked = useLoaded(async () => needsSignIn && (await visitor.signIn()), link);
  useLayoutEffect(() => {
    if (link)
      history.replaceState(
        { link },
        '',
        streamer ? MASKED_ROOM : location.pathname.replace(MASKED_ROOM, to(`play/${link}`)),
      );
  }, [link, streamer]);
  if (!link)
    return (
      <Notice title="No such room">
        This address stands in for a room's link on a streamer's screen. Ask them for the real link.
      </Notice>
    );
  return needsSignIn && asked === undefined ? <TableView client={undefined} /> : <Table link={link} />;
}

function Table({ link }: { link: string }): JSX.Element {
  const client = useTableClient(link);
  const { state, status } = client?.connection ?? {};
  const over = status === 'closed' || (state && (client!.seat === undefined || !!resultOf(state)));
  useEffect(() => {
    if (over) forgetTable(link);
    else if (state) unfinished.set({ link, mode: state.mode });
  }, [link, over, state?.mode]);
  return <TableView client={client} />;
}
