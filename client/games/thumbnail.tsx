import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Skin } from '../art/tiles.ts';
import { BoardThumbnail } from '../views/thumbnail.ts';

export function Thumbnail({ board, skin = 'festival' }: { board: string; skin?: Skin }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const thumbnail = useRef<BoardThumbnail>(undefined);
  useEffect(() => (thumbnail.current ??= new BoardThumbnail(canvas.current!, skin)).show(board), [board]);
  return <canvas ref={canvas} class="thumbnail" aria-hidden="true" />;
}
