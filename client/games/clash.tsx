import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { makeTile } from '../../shared/match3/tiles.ts';
import type { ClashSettings, ClashView } from '../../shared/modes/clash.ts';
import { EFFECTS } from '../../shared/modes/combat.ts';
import { useTicking } from '../hooks.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { Board, lastSettled } from './board.tsx';
import { ClockBar, PlayerCard } from './hud.tsx';
import { useFocus } from './rivals.tsx';
import type { Screen, ScreenProps } from './screen.ts';
import { Thumbnail } from './thumbnail.tsx';

function Game({ feed, cover }: ScreenProps<ClashView, ClashSettings>): JSX.Element {
  const { seats } = feed.view;
  const { combat, rows, columns, seconds } = feed.settings;
  const [focus, pick] = useFocus(feed);
  const fighter = seats[focus];
  const stunLeft = (seat: number): number =>
    feed.result ? 0 : Math.max(seats[seat].stunnedUntil - feed.now(), 0);
  useTicking(100, stunLeft(0) + stunLeft(1) > 0);
  const stunned = stunLeft(focus) > 0;

  return (
    <div class="game clash" style={{ '--ratio': columns / rows }}>
      {[focus, 1 - focus].map((seat) => (
        <PlayerCard key={seat} feed={feed} seat={seat} active={seat === focus && !feed.result}>
          <Meter effect="potion" label="Health" value={seats[seat].health} most={combat.health} />
          <Meter effect="shield" label="Armour" value={seats[seat].armour} most={combat.armourCap} />
          {seat !== focus && (
            <button
              class="peek"
              disabled={feed.seat !== undefined}
              aria-label="Follow this player"
              onClick={() => pick(seat)}
            >
              <Thumbnail board={seats[seat].board} skin="clash" />
              {stunLeft(seat) > 0 && <Stun ms={stunLeft(seat)} />}
            </button>
          )}
        </PlayerCard>
      ))}
      <ClockBar feed={feed} endsAt={seconds * 1000} totalMs={seconds * 1000} highlight={stunned}>
        {stunned ? 'Stunned!' : feed.seat === undefined ? 'A knockout wins' : 'Slide a row or a column'}
      </ClockBar>
      <Board
        feed={feed}
        field={fighter}
        owner={focus}
        canMove={feed.playing && !stunned}
        openAt={fighter.readyAt}
        moves="shift"
        skin="clash"
      >
        {stunned && <Stun ms={stunLeft(focus)} />}
        {cover}
      </Board>
    </div>
  );
}

type Effect = (typeof EFFECTS)[number];

function EffectIcon({ effect }: { effect: Effect }): JSX.Element {
  return <TileIcon tile={makeTile(EFFECTS.indexOf(effect))} skin="clash" />;
}

function Stun({ ms }: { ms: number }): JSX.Element {
  return (
    <span class="cover stun">
      <EffectIcon effect="lightning" />
      {(ms / 1000).toFixed(1)}
    </span>
  );
}

function Meter({
  effect,
  label,
  value,
  most,
}: {
  effect: Effect;
  label: string;
  value: number;
  most: number;
}): JSX.Element {
  const last = useRef({ value, change: 0, count: 0 });
  if (value !== last.current.value)
    last.current = { value, change: value - last.current.value, count: last.current.count + 1 };
  const { change, count } = last.current;
  return (
    <div class={`meter ${effect}`}>
      <EffectIcon effect={effect} />
      <span
        class="track"
        role="meter"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={0}
        aria-valuemax={most}
      >
        <span style={{ scale: `${value / most} 1` }} />
      </span>
      <b>{value}</b>
      {change !== 0 && (
        <i key={count} class={change > 0 ? 'gain' : 'loss'} aria-hidden="true">
          {change > 0 ? `+${change}` : `−${-change}`}
        </i>
      )}
    </div>
  );
}

export const clashScreen: Screen<ClashView, ClashSettings> = {
  Game,
  settlesAt: lastSettled,
  endings: { knockout: 'A knockout.', time: 'Time is up. More health wins, then more damage dealt.' },
};
