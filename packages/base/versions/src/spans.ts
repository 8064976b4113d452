// Sets of versions, as unions of stretches of the order.
import type { Order } from './dialect';

export type Verdict = 'yes' | 'possible' | 'no';

/** A place just before or after a version. The two ends of the order have no version. */
export interface Cut<Version> {
  readonly version?: Version;
  readonly side: -1 | 1;
}

export type Span<Version> = readonly [from: Cut<Version>, to: Cut<Version>];
export type Spans<Version> = readonly Span<Version>[];

export const START: Cut<never> = { side: -1 };
export const END: Cut<never> = { side: 1 };

function compareCuts<V>(order: Order<V>, a: Cut<V>, b: Cut<V>): number {
  if (a.version !== undefined && b.version !== undefined)
    return order.compare(a.version, b.version) || a.side - b.side;
  return (a.version === undefined ? a.side : 0) - (b.version === undefined ? b.side : 0);
}

export function intersection<V>(order: Order<V>, a: Spans<V>, b: Spans<V>): Spans<V> {
  return a.flatMap((one) =>
    b.flatMap((other): Span<V>[] => {
      const from = compareCuts(order, one[0], other[0]) > 0 ? one[0] : other[0];
      const to = compareCuts(order, one[1], other[1]) < 0 ? one[1] : other[1];
      return compareCuts(order, from, to) < 0 ? [[from, to]] : [];
    }),
  );
}

export function holds<V>(order: Order<V>, spans: Spans<V>, version: V): boolean {
  return spans.some(
    ([from, to]) =>
      compareCuts(order, from, { version, side: -1 }) <= 0 &&
      compareCuts(order, { version, side: 1 }, to) <= 0,
  );
}

export function outside<V>([from, to]: Span<V>): Spans<V> {
  return [
    [START, from],
    [to, END],
  ];
}

/** Whether all, some or none of `held` is in `wanted`. */
export function inclusion<V>(order: Order<V>, held: Spans<V>, wanted: Spans<V>): Verdict {
  if (intersection(order, held, wanted).length === 0) return 'no';
  const rest = wanted.reduce((left, span) => intersection(order, left, outside(span)), held);
  return rest.length === 0 ? 'yes' : 'possible';
}
