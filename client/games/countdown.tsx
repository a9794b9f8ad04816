import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useCues } from './cues.ts';

/** Shows a countdown over the board, followed by "Go!" if the viewer saw any of the countdown. */
export function Countdown({ ms }: { ms: number }): JSX.Element | null {
  const { play, say } = useCues();
  const seconds = Math.ceil(ms / 1000);
  const counted = useRef(false);
  if (seconds > 0) counted.current = true;
  useEffect(() => void (counted.current && play(seconds > 0 ? 'count' : 'go')), [seconds]);
  useEffect(() => void (counted.current && say(seconds > 0 ? 'Get ready.' : 'Go!')), [seconds > 0]);

  if (seconds > 0)
    return (
      <div key="count" class="cover light" role="timer">
        <span class="countdown" key={seconds}>
          {seconds}
        </span>
      </div>
    );
  return counted.current ? (
    <span class="go" aria-hidden="true">
      Go!
    </span>
  ) : null;
}
