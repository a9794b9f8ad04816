import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Rules } from '../../shared/bricks/rules.ts';
import type { BricksView } from '../../shared/modes/bricks-common.ts';
import type { Feed } from '../feeds/feed.ts';
import { FieldThumbnail } from '../views/field/thumbnail.ts';
import type { FieldFrame } from '../views/field/view.ts';
import { useCues } from './cues.ts';
import { useLazyView } from './lazy-view.ts';

export type BricksFeed = Feed<BricksView, Rules>;

interface Props {
  feed: BricksFeed;
  seat: number;
  children?: ComponentChildren;
}

/** Mounts the Phaser field view. Players also get a touch strip below it, so that a thumb does not cover the field. */
export function Field({ feed, seat, children }: Props): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(feed);
  latest.current = feed;
  const { play } = useCues();

  const view = useLazyView(async () => {
    const { FieldView } = await import('../views/field/view.ts');
    const nameOf = (seat: number): string => latest.current.players[seat].name;
    return () =>
      new FieldView(element.current!, {
        rules: latest.current.settings,
        surface: surface.current!,
        nameOf,
        play,
      });
  }, [feed.settings.seconds]);

  const predictor = seat === feed.seat ? (feed.predictor as FieldFrame['predictor']) : undefined;
  useLayoutEffect(() => {
    view?.show({ key: `${feed.key}/${seat}`, seat: feed.view.seats[seat], predictor, speed: feed.speed });
  });

  return (
    <div ref={surface} class={`field ${predictor ? 'steered' : ''}`}>
      <div class="stage">
        <div
          ref={element}
          class="board"
          role="application"
          tabIndex={0}
          aria-label="The field. The left and right arrow keys move the paddle."
        />
        {children}
      </div>
      {feed.seat !== undefined && <p class="thumb-room">‹ Slide your thumb here ›</p>}
    </div>
  );
}

export function SmallField({ feed, seat }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const thumbnail = useRef<FieldThumbnail>(undefined);
  const shown = feed.view.seats[seat];
  useLayoutEffect(() => {
    const created = new FieldThumbnail(canvas.current!, feed.settings, shown);
    thumbnail.current = created;
    return () => created.destroy();
  }, [feed.key]);
  useLayoutEffect(() => thumbnail.current!.show(shown, feed.speed));
  return <canvas ref={canvas} class="thumbnail" aria-hidden="true" />;
}
