import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { fullAddress } from '../address.ts';
import { useStreamer } from '../streamer.ts';

/** A link with a copy button. In streamer mode, a `secret` link is masked but can still be copied. */
export function ShareLink({
  label,
  path,
  secret,
}: {
  label: string;
  path: string;
  secret?: boolean;
}): JSX.Element {
  const [streamer] = useStreamer();
  const url = fullAddress(path);
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy(): Promise<void> {
    field.current!.select();
    // Browsers offer the clipboard only over HTTPS, which a server on a home network lacks.
    if (isSecureContext) await navigator.clipboard.writeText(url);
    else document.execCommand('copy');
    setCopied(url);
  }

  return (
    <div class="share">
      <label>
        {label}
        <input
          ref={field}
          class={secret && streamer ? 'masked' : ''}
          value={url}
          readOnly
          onFocus={() => field.current!.select()}
        />
      </label>
      <button onClick={() => void copy().catch(() => undefined)}>{copied === url ? 'Copied' : 'Copy'}</button>
      {'share' in navigator && (
        <button onClick={() => void navigator.share({ url }).catch(() => undefined)}>Share</button>
      )}
    </div>
  );
}
