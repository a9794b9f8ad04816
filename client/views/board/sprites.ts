import type * as Phaser from 'phaser';
import { type Board, type Cell, cellOf, cellsOf, emptyBoard } from '../../../shared/match3/board.ts';
import { isSwap, type Move } from '../../../shared/match3/moves.ts';
import { makeTileText } from '../../../shared/match3/notation.ts';
import { lineCells, type Shift } from '../../../shared/match3/shifts.ts';
import type { Swap } from '../../../shared/match3/swaps.ts';
import type { Tile } from '../../../shared/match3/tiles.ts';
import { addBitmap } from '../bitmaps.ts';
import type { TilePictures } from '../pictures.ts';
import { centreOf, DEPTH, type Point, wrap } from './geometry.ts';
import { arch, mix } from './timeline.ts';

type Image = Phaser.GameObjects.Image;

/** Holds one sprite for each cell. Animations change the sprites' textures and move them away from their cells. */
export class TileSprites {
  private readonly sprites = new Map<Cell, Image>();
  private readonly faces = new Map<string, Tile>();
  /** The part of a shifted tile that has wrapped round to the other edge. */
  private readonly wrapped: Image;
  private grid = emptyBoard(0, 0);
  private canvas = { width: 1, height: 1 };
  private cellPixels = 1;
  private readonly scene: Phaser.Scene;
  private readonly pictures: TilePictures;

  constructor(scene: Phaser.Scene, pictures: TilePictures) {
    this.scene = scene;
    this.pictures = pictures;
    this.wrapped = scene.add.image(0, 0, '__DEFAULT').setDepth(DEPTH.tile).setVisible(false);
  }

  /** Puts every tile at rest in its cell. */
  show(board: Board): void {
    if (board.rows !== this.grid.rows || board.columns !== this.grid.columns) this.build(board);
    this.wrapped.setVisible(false);
    for (const [cell, sprite] of this.sprites) {
      if (sprite.depth !== DEPTH.tile) sprite.setDepth(DEPTH.tile);
      this.setFace(cell, board.tiles[cell]);
      this.place(cell, centreOf(cell));
      this.fade(cell, 1);
    }
  }

  resize(width: number, height: number): void {
    this.canvas = { width, height };
    if (this.sprites.size > 0) this.fit();
  }

  setFace(cell: Cell, tile: Tile): void {
    this.sprites.get(cell)!.setTexture(this.textureOf(tile));
  }

  place(cell: Cell, { x, y }: Point, width = 1, height = width): void {
    this.sprites.get(cell)!.setPosition(x, y).setDisplaySize(width, height);
  }

  fade(cell: Cell, alpha: number): void {
    this.sprites.get(cell)!.setAlpha(alpha);
  }

  /** Draws a move in progress, with its tiles `travel` cells from their starting positions. */
  pose(move: Move, travel: number): void {
    if (isSwap(move)) this.poseSwap(move, travel);
    else this.poseShift(move, travel);
  }

  /** The packed notation of what is drawn, with `?` for a cell that has no whole tile at its centre. */
  readBack(): string {
    const rows = Array.from({ length: this.grid.rows }, () => Array<string>(this.grid.columns).fill('?'));
    for (const { x, y, displayWidth, displayHeight, alpha, texture } of this.sprites.values()) {
      const [row, column] = [Math.floor(y), Math.floor(x)];
      const errors = [x - column - 0.5, y - row - 0.5, displayWidth - 1, displayHeight - 1, alpha - 1];
      if (rows[row]?.[column] && Math.hypot(...errors) < 0.01) rows[row][column] = texture.key;
    }
    return rows.map((row) => row.join('')).join('/');
  }

  private poseSwap({ from, to }: Swap, travel: number): void {
    const [a, b] = [centreOf(cellOf(from)), centreOf(cellOf(to))];
    const between = (share: number): Point => ({ x: mix(a.x, b.x, share), y: mix(a.y, b.y, share) });
    this.sprites.get(cellOf(from))!.setDepth(DEPTH.liftedTile);
    this.place(cellOf(from), between(travel), 1 + 0.18 * arch(travel));
    this.place(cellOf(to), between(1 - travel), 1 - 0.14 * arch(travel));
  }

  private poseShift({ axis, index }: Shift, travel: number): void {
    const cells = lineCells(this.grid, axis, index);
    const pointAt = (along: number): Point =>
      axis === 'row' ? { x: along + 0.5, y: index + 0.5 } : { x: index + 0.5, y: along + 0.5 };
    this.wrapped.setVisible(false);
    cells.forEach((cell, home) => {
      const along = wrap(home + travel, cells.length);
      this.place(cell, pointAt(along));
      if (along <= cells.length - 1) return;
      const { x, y } = pointAt(along - cells.length);
      const { key } = this.sprites.get(cell)!.texture;
      this.wrapped.setTexture(key).setPosition(x, y).setDisplaySize(1, 1).setVisible(true);
    });
  }

  private build({ rows, columns }: Board): void {
    for (const sprite of this.sprites.values()) sprite.destroy();
    this.sprites.clear();
    this.grid = emptyBoard(rows, columns);
    this.fit();
    for (const cell of cellsOf(this.grid)) this.sprites.set(cell, this.scene.add.image(0, 0, '__DEFAULT'));
  }

  /** Zooms so that a cell is one unit, and repaints the tile textures at a cell's size on the screen. */
  private fit(): void {
    const [across, down] = [this.canvas.width / this.grid.columns, this.canvas.height / this.grid.rows];
    this.scene.cameras.main.setOrigin(0, 0).setZoom(across, down);
    if (Math.ceil(across) === this.cellPixels) return;
    this.cellPixels = Math.ceil(across);
    this.pictures.resize(this.cellPixels);

    const previous = [...this.sprites.values(), this.wrapped].map((sprite) => {
      const { displayWidth, displayHeight, texture } = sprite;
      return { sprite, displayWidth, displayHeight, tile: this.faces.get(texture.key) };
    });
    for (const key of this.faces.keys()) this.scene.textures.remove(key);
    this.faces.clear();
    for (const { sprite, displayWidth, displayHeight, tile } of previous) {
      if (tile !== undefined)
        sprite.setTexture(this.textureOf(tile)).setDisplaySize(displayWidth, displayHeight);
    }
  }

  /** Returns a tile's texture key, and paints the texture on first use. */
  textureOf(tile: Tile): string {
    const key = makeTileText(tile);
    if (!this.faces.has(key)) {
      this.faces.set(key, tile);
      addBitmap(this.scene, key, this.pictures.bitmap(tile));
    }
    return key;
  }
}
