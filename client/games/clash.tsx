import type { JSX } from 'preact';
import { makeTile } from '../../shared/match3/tiles.ts';
import type { ClashSettings, ClashView } from '../../shared/modes/clash.ts';
import { EFFECTS } from '../../shared/modes/combat.ts';
import type { Feed } from '../feeds/feed.ts';
import { useTicking } from '../hooks.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { Board, lastSettled } from './board.tsx';
import type { Cues } from './cues.ts';
import { GameFrame } from './frame.tsx';
import { ClockBar, gameClock, tellTime } from './hud.tsx';
import { Meter } from './meter.tsx';
import { nameOf, tellMove } from './narration.ts';
import { PlayerCard } from './player-card.tsx';
import { useFocus } from './rivals.tsx';
import type { Screen, ScreenProps } from './screen.ts';
import { Thumbnail } from './thumbnail.tsx';

type Effect = (typeof EFFECTS)[number];

const LEGEND: [Effect, string][] = [
  ['sword', 'hits'],
  ['potion', 'heals'],
  ['shield', 'guards'],
  ['lightning', 'stuns'],
];

function Game({ feed, cover }: ScreenProps<ClashView, ClashSettings>): JSX.Element {
  const { seats } = feed.view;
  const { combat, rows, columns } = feed.settings;
  const [focus, pick] = useFocus(feed);
  const fighter = seats[focus];
  const stunLeft = (seat: number): number =>
    feed.result ? 0 : Math.max(seats[seat].stunnedUntil - feed.now(), 0);
  useTicking(100, stunLeft(0) + stunLeft(1) > 0);
  const stunned = stunLeft(focus) > 0;
  const clock = gameClock(feed.settings);

  return (
    <GameFrame
      feed={feed}
      class="clash"
      ratio={columns / rows}
      commentate={(before, cues) => commentate(feed, focus, before, cues)}
    >
      {[focus, 1 - focus].map((seat) => (
        <PlayerCard key={seat} feed={feed} seat={seat} active={seat === focus}>
          <Meter label="Health" value={seats[seat].health} most={combat.health}>
            <EffectIcon effect="potion" />
          </Meter>
          <Meter label="Armour" value={seats[seat].armour} most={combat.armourCap}>
            <EffectIcon effect="shield" />
          </Meter>
          {seat === focus ? (
            <ul class="powers">
              {LEGEND.map(([effect, verb]) => (
                <li>
                  <EffectIcon effect={effect} /> {verb}
                </li>
              ))}
            </ul>
          ) : (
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
      <ClockBar feed={feed} clock={clock} highlight={stunned}>
        {stunned ? 'Stunned!' : feed.seat === undefined ? 'A knockout wins' : 'Slide a row or a column'}
      </ClockBar>
      <Board
        feed={feed}
        field={fighter}
        owner={focus}
        canMove={feed.playing && !stunned}
        openAt={fighter.readyAt}
        standing={() => `${tellVitals(feed, focus)} ${tellVitals(feed, 1 - focus)} ${tellTime(feed, clock)}`}
        moves="shift"
        skin="clash"
      >
        {stunned && <Stun ms={stunLeft(focus)} />}
        {cover}
      </Board>
    </GameFrame>
  );
}

function tellVitals(feed: Feed<ClashView>, seat: number): string {
  const { health, armour } = feed.view.seats[seat];
  return `${nameOf(feed, seat)}: health ${health}, armour ${armour}.`;
}

/** Announces the focused seat's moves, and changes to either player's health, armour or stun. */
function commentate(feed: Feed<ClashView>, focus: number, before: ClashView, { say, play }: Cues): void {
  say(tellMove(nameOf(feed, focus), before.seats[focus], feed.view.seats[focus], 'clash'));
  feed.view.seats.forEach((now, seat) => {
    const was = before.seats[seat];
    if (now.health !== was.health || now.armour !== was.armour) say(tellVitals(feed, seat));
    if (now.stunnedUntil > was.stunnedUntil && seat !== focus) say(`${nameOf(feed, seat)} is stunned.`);
    // Only players get these sounds, because dragging a replay's slider would trigger many each second.
    if (!feed.playing) return;
    if (now.damage > was.damage) play(seat === focus ? 'hurt' : 'strike');
    if (now.stunnedUntil > was.stunnedUntil) play('stun');
  });
}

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

export const clashScreen: Screen<ClashView, ClashSettings> = {
  Game,
  settlesAt: lastSettled,
  endings: { knockout: 'A knockout.', time: 'Time is up. More health wins, then more damage dealt.' },
};
