/** Tiles are drawn in a box of 100 × 100, without filters, which are slow to rasterise. */

export interface Hue {
  light: string;
  base: string;
  dark: string;
  outline: string;
}

/** A plain tile. Its markup may fill with `url(#body)`, a gradient of its hue. */
export interface Figure {
  name: string;
  hue: Hue;
  markup: string;
}

export const GOLD: Hue = { light: '#fff6c9', base: '#ffc857', dark: '#d98a14', outline: '#5c3300' };

export function gradient(id: string, { light, base, dark }: Omit<Hue, 'outline'>): string {
  return `<radialGradient id="${id}" cx=".38" cy=".28" r=".8"><stop stop-color="${light}"/><stop offset=".45" stop-color="${base}"/><stop offset="1" stop-color="${dark}"/></radialGradient>`;
}

/** A soft light that fills the box. */
export function halo(colour: string): string {
  return `<radialGradient id="halo"><stop offset=".45" stop-color="${colour}"/><stop offset="1" stop-color="${colour}" stop-opacity="0"/></radialGradient><circle cx="50" cy="50" r="50" fill="url(#halo)"/>`;
}

export function fill(path: string, colour: string, opacity = 1): string {
  return `<path d="${path}" fill="${colour}" opacity="${opacity}"/>`;
}

export function line(path: string, colour: string, width: number, opacity = 1): string {
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" opacity="${opacity}"/>`;
}

/** A filled shape with its outline outside it. */
export function solid(path: string, paint: string, outline: string, width = 5): string {
  return line(path, outline, width) + fill(path, paint);
}

export function gold(path: string, width = 4): string {
  return solid(path, 'url(#gold)', GOLD.outline, width);
}

export function shine(path: string, width = 3): string {
  return line(path, '#fff', width, 0.8);
}

export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;
}

export function sparkle(x: number, y: number, r: number): string {
  return `M${x} ${y - r}Q${x} ${y} ${x + r} ${y}Q${x} ${y} ${x} ${y + r}Q${x} ${y} ${x - r} ${y}Q${x} ${y} ${x} ${y - r}Z`;
}

/** The point at a distance from a centre, at an angle in degrees clockwise from straight up. */
export function polar(degrees: number, distance: number, x = 50, y = 50): string {
  const angle = (degrees * Math.PI) / 180;
  return `${(x + distance * Math.sin(angle)).toFixed(1)} ${(y - distance * Math.cos(angle)).toFixed(1)}`;
}

export function repeat(count: number, draw: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => draw(index)).join('');
}

export function turned(degrees: number, markup: string): string {
  return `<g transform="rotate(${degrees} 50 50)">${markup}</g>`;
}

/** Scales the drawing and puts the centre of its box at `x`, `y`. */
export function placed(scale: number, markup: string, x = 50, y = 50): string {
  return `<g transform="translate(${x} ${y})scale(${scale})translate(-50 -50)">${markup}</g>`;
}

export function withMirror(markup: string): string {
  return `${markup}<g transform="matrix(-1 0 0 1 100 0)">${markup}</g>`;
}
