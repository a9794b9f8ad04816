import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import { MAX_REPLAY_BYTES, TOO_LARGE } from '../../shared/replay/format.ts';
import { type Checked, checkReplay } from '../../shared/replay/verify.ts';
import { useLoaded, useTitle } from '../hooks.ts';
import { Notice } from '../parts/notice.tsx';
import { ReplayViewer } from '../parts/replay-viewer.tsx';
import { visitor } from '../visitor.ts';

export function ReplayPage({ id }: { id?: string }): JSX.Element {
  useTitle('Replay');
  return id ? <StoredReplay id={id} /> : <FileReplay />;
}

function StoredReplay({ id }: { id: string }): JSX.Element {
  const checked = useLoaded(async () => checkReplay(await visitor.api.replayText(id)), id);
  if (!checked) return <Notice title="Loading the replay…" />;
  if (checked instanceof Refusal)
    return <Notice title="This replay cannot be shown">{checked.message}</Notice>;
  return <ReplayViewer key={id} {...checked} stored />;
}

function FileReplay(): JSX.Element {
  const [checked, setChecked] = useState<Checked | Refusal>();
  if (checked && !(checked instanceof Refusal)) return <ReplayViewer {...checked} stored={false} />;

  async function open(file: File | undefined): Promise<void> {
    if (file) setChecked(checkReplay(file.size > MAX_REPLAY_BYTES ? TOO_LARGE : await file.text()));
  }
  return (
    <section class="panel notice stack">
      <h1>Open a replay</h1>
      <p>
        The file is checked and played here, in your browser. It is not uploaded: the server is only asked for
        the match with the same id, to compare the two.
      </p>
      <label>
        Replay file
        <input type="file" onChange={(event) => void open(event.currentTarget.files?.[0])} />
      </label>
      {checked && (
        <p class="verdict failed" role="alert">
          <b>This file cannot be shown.</b> {checked.message}
        </p>
      )}
    </section>
  );
}
