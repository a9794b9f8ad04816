import type { Tile } from '../../shared/match3/tiles.ts';
import { type Skin, tileUrl } from '../art/tiles.ts';
import { finishPainting } from './bitmaps.ts';

/** Caches tiles as bitmaps of one size, because drawing an SVG on every frame is slow. */
export class TilePictures {
  private readonly images = new Map<Tile, HTMLImageElement>();
  private readonly bitmaps = new Map<Tile, HTMLCanvasElement>();
  private loading = 0;
  private size = 1;
  private readonly skin: Skin;
  private readonly onLoaded: () => void;

  constructor(skin: Skin, onLoaded: () => void) {
    this.skin = skin;
    this.onLoaded = onLoaded;
  }

  get loaded(): boolean {
    return this.loading === 0;
  }

  /** Sets the size of future bitmaps. Those already returned keep their old size. */
  resize(size: number): void {
    if (size !== this.size) this.bitmaps.clear();
    this.size = size;
  }

  /** Returns a tile's bitmap, which is blank until its image has loaded. */
  bitmap(tile: Tile): HTMLCanvasElement {
    let bitmap = this.bitmaps.get(tile);
    if (!bitmap) {
      bitmap = document.createElement('canvas');
      bitmap.width = bitmap.height = this.size;
      this.bitmaps.set(tile, bitmap);
      this.load(tile);
      this.paint(tile);
    }
    return bitmap;
  }

  load(tile: Tile): void {
    if (this.images.has(tile)) return;
    const image = new Image();
    this.images.set(tile, image);
    this.loading++;
    image.onload = () => {
      this.paint(tile);
      if (--this.loading === 0) this.onLoaded();
    };
    image.src = tileUrl(tile, this.skin);
  }

  private paint(tile: Tile): void {
    const image = this.images.get(tile)!;
    const context = this.bitmaps.get(tile)?.getContext('2d');
    if (!context || !image.complete) return;
    context.clearRect(0, 0, this.size, this.size);
    context.drawImage(image, 0, 0, this.size, this.size);
    finishPainting(context.canvas);
  }
}
