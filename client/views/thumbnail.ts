import { type Board, cellsOf, positionOf } from '../../shared/match3/board.ts';
import { unpackBoard } from '../../shared/match3/notation.ts';
import type { Skin } from '../art/tiles.ts';
import { TilePictures } from './pictures.ts';
import { styleTray } from './tray.ts';

/** A small, still picture of a board. CSS must set the canvas's width. */
export class BoardThumbnail {
  private readonly pictures: TilePictures;
  private board: Board | undefined;
  private packed = '';
  private readonly canvas: HTMLCanvasElement;

  constructor(canvas: HTMLCanvasElement, skin: Skin) {
    this.canvas = canvas;
    this.pictures = new TilePictures(skin, () => this.draw());
    // The observer is garbage-collected with its canvas. Drawing waits for the next frame, because resizing the canvas
    // inside the callback would trigger the observer again.
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(canvas);
  }

  show(packedBoard: string): void {
    if (packedBoard === this.packed) return;
    this.packed = packedBoard;
    this.board = unpackBoard(packedBoard);
    styleTray(this.canvas, this.board);
    this.draw();
  }

  private draw(): void {
    const { board, canvas, pictures } = this;
    if (!board || canvas.clientWidth === 0) return;
    const size = Math.ceil((canvas.clientWidth * devicePixelRatio) / board.columns);
    pictures.resize(size);
    canvas.width = size * board.columns;
    canvas.height = size * board.rows;
    const context = canvas.getContext('2d')!;
    for (const cell of cellsOf(board)) {
      const [row, column] = positionOf(cell);
      context.drawImage(pictures.bitmap(board.tiles[cell]), column * size, row * size);
    }
  }
}
