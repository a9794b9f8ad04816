import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { renderSVG } from 'uqr';
import type { Admission } from '../../shared/protocol/messages.ts';
import { fullAddress } from '../address.ts';
import { StreamerSwitch } from '../parts/fields.tsx';
import { ShareLink } from '../parts/share-link.tsx';
import { useStreamer } from '../streamer.ts';

const LOOPBACK = /^(localhost|127\.|\[::1\])/;

/** The links and codes for inviting others. Those that give a seat are shown only while a seat is free. */
export function Invitation({
  admission,
  seatFree,
}: {
  admission: Admission;
  seatFree: boolean;
}): JSX.Element {
  const [streamer] = useStreamer();
  const invitation = seatFree ? admission.invitation : undefined;
  return (
    <div class="stack">
      {invitation && <ShareLink label="Send this link to play" path={`play/${invitation.seatLink}`} secret />}
      {invitation && !streamer && <Codes {...invitation} />}
      <ShareLink label="Anyone with this link can watch" path={`watch/${admission.watchLink}`} secret />
      {invitation && LOOPBACK.test(location.hostname) && (
        <p class="detail">
          These links work on this computer only. For other devices, start the server with{' '}
          <code>--host 0.0.0.0</code> and open the address that it prints.
        </p>
      )}
      <StreamerSwitch />
    </div>
  );
}

function Codes({ seatLink, code }: { seatLink: string; code: string }): JSX.Element {
  const picture = useMemo(
    () => encodeURIComponent(renderSVG(fullAddress(`play/${seatLink}`), { border: 2 })),
    [seatLink],
  );
  return (
    <div class="codes">
      <img
        src={`data:image/svg+xml,${picture}`}
        alt="The link to play, as a QR code"
        width="120"
        height="120"
      />
      <p class="detail">
        Or scan this, or enter the code on the home page:
        <b class="code">
          {code.slice(0, 3)} {code.slice(3)}
        </b>
      </p>
    </div>
  );
}
