import type { Gauge } from './quota';

/** Width, height, and rows of ARGB bytes. */
export type Pixmap = readonly [number, number, Buffer];

interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly color: number;
}

/** Panels scale the nearest size, and blur it if it is not exact. */
const SIZES = [16, 22, 24, 32, 48];
/** It brings its own background, since a panel may be light or dark. */
const BACKGROUND = 0xff242933;
const COLORS: Readonly<Record<Gauge['level'], number>> = {
  unknown: 0xff9aa3b2,
  fine: 0xff4cd07d,
  low: 0xffffb224,
  exhausted: 0xffff5c5c,
  signed_out: 0xffff5c5c,
};

function barOf({ level, usedPercent }: Gauge, frame: Box, line: number): Box[] {
  const left = frame.left + line;
  const top = frame.top + line;
  const width = frame.width - 2 * line;
  const height = frame.height - 2 * line;
  // Only an account that is out of quota gets a full bar.
  const filled =
    level === 'exhausted' ? width : Math.min(width - 1, Math.round((width * usedPercent) / 100));
  return [frame, { left: left + filled, top, width: width - filled, height, color: BACKGROUND }];
}

function boxesOf(gauges: readonly Gauge[], size: number): Box[] {
  const margin = Math.round(size / 8);
  const line = Math.floor(size / 16);
  const height = Math.floor((size - 3 * margin) / 2);
  const first = Math.floor((size - gauges.length * (height + margin) + margin) / 2);
  return [
    { left: line, top: 0, width: size - 2 * line, height: size, color: BACKGROUND },
    { left: 0, top: line, width: size, height: size - 2 * line, color: BACKGROUND },
    ...gauges.flatMap((gauge, index) => {
      const place = { left: margin, top: first + index * (height + margin) };
      const frame = { ...place, width: size - 2 * margin, height, color: COLORS[gauge.level] };
      return barOf(gauge, frame, line);
    }),
  ];
}

function paint(boxes: readonly Box[], size: number): Pixmap {
  const pixels = Buffer.alloc(4 * size * size);
  for (const { left, top, width, height, color } of boxes)
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) pixels.writeUInt32BE(color, 4 * (y * size + x));
  return [size, size, pixels];
}

/** A bar for each of at most two gauges, which fills as quota is used. */
export function iconOf(gauges: readonly Gauge[]): Pixmap[] {
  const shown: readonly Gauge[] =
    gauges.length > 0 ? gauges : [{ level: 'unknown', usedPercent: 0 }];
  return SIZES.map((size) => paint(boxesOf(shown, size), size));
}
