import type * as Phaser from 'phaser';

export type Pen = CanvasRenderingContext2D;

export function paintBitmap(width: number, height: number, paint: (pen: Pen) => void): HTMLCanvasElement {
  const bitmap = Object.assign(document.createElement('canvas'), { width, height });
  paint(bitmap.getContext('2d')!);
  return bitmap;
}

/** Makes the browser rasterise a canvas now. It would otherwise wait for the first use, and slow down that frame. */
export function finishPainting(bitmap: HTMLCanvasElement): void {
  void createImageBitmap(bitmap).then((copy) => copy.close());
}

/** Adds a canvas as a texture. Phaser's own `addCanvas` reads every pixel back, which stalls a frame. */
export function addBitmap(scene: Phaser.Scene, key: string, bitmap: HTMLCanvasElement): void {
  scene.textures.create(key, bitmap)!.add('__BASE', 0, 0, 0, bitmap.width, bitmap.height);
}
