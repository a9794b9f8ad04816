import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Checked } from '../../shared/replay/verify.ts';
import { Playback } from '../feeds/replay.ts';
import { formatTime } from '../games/hud.tsx';
import { SCREENS } from '../games/registry.ts';
import { useRedraw } from '../hooks.ts';
import { Marks } from '../review/marks.tsx';
import { Review } from '../review/review.tsx';
import { useStudy } from '../review/study.ts';
import { visitor } from '../visitor.ts';
import { FileVerdict, StoredVerdict } from './replay-verdict.tsx';
import { ResultSummary } from './result-summary.tsx';
import { ShareLink } from './share-link.tsx';

const SPEEDS = [0.5, 1, 2, 4];

/** Plays a replay, with controls. `stored` means that the server has the replay, so that it can be linked to. */
export function ReplayViewer({ replay, setup, stored }: Checked & { stored: boolean }): JSX.Element {
  const redraw = useRedraw();
  const [playback] = useState(() => new Playback(replay, setup, redraw));
  useEffect(() => {
    const move = parseInt(new URLSearchParams(location.search).get('move') ?? '');
    if (Number.isNaN(move)) playback.play();
    else playback.seek(move);
    return () => playback.pause();
  }, []);

  const screen = SCREENS[replay.mode];
  const feed = playback.feed();
  const study = useStudy(replay, setup);
  const marks = study && !playback.playing && <Marks study={study} position={playback.position} />;
  return (
    <div class={`table replay ${study ? 'reviewed' : ''}`}>
      <div class="replay-verdict">
        {stored ? <StoredVerdict replay={replay} /> : <FileVerdict replay={replay} />}
      </div>
      <screen.Game feed={feed} cover={marks} />
      <Controls playback={playback} />
      {study && <Review study={study} playback={playback} />}
      {(feed.result || stored) && (
        <footer class="panel stack replay-notes">
          {feed.result && (
            <ResultSummary mode={replay.mode} result={feed.result} players={feed.players} seat={undefined} />
          )}
          {stored && (
            <>
              <ShareLink
                label={`Link to this ${playback.time ? 'moment' : 'move'}`}
                path={`replay/${replay.id}?move=${playback.position}`}
              />
              <a class="button" href={visitor.api.replayUrl(replay.id).href} download>
                Download the replay
              </a>
            </>
          )}
        </footer>
      )}
    </div>
  );
}

function Controls({ playback }: { playback: Playback }): JSX.Element {
  const { position, length, playing, speed, time } = playback;
  const place = time ? `${elapsed(time.played)} of ${elapsed(time.total)}` : `Move ${position} of ${length}`;
  return (
    <div class="panel controls">
      <label class="seek">
        <span>{place}</span>
        <input
          type="range"
          min="0"
          max={length}
          value={position}
          aria-valuetext={place}
          onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        />
      </label>
      <button disabled={position === 0} onClick={() => playback.seek(position - 1)}>
        Back
      </button>
      <button class="primary" onClick={() => (playing ? playback.pause() : playback.play())}>
        {playing ? 'Pause' : 'Play'}
      </button>
      <button disabled={position === length} onClick={() => playback.seek(position + 1)}>
        Step
      </button>
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => playback.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((factor) => (
          <option value={factor}>{factor}×</option>
        ))}
      </select>
    </div>
  );
}

/** Formats elapsed time, rounded down. `formatTime` rounds up, because it is meant for time left. */
function elapsed(ms: number): string {
  return formatTime(ms - (ms % 1000));
}
