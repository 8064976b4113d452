import type { Snapshot } from './health';

export type Availability =
  | { readonly kind: 'available' | 'signed_out' | 'unregistered' }
  | { readonly kind: 'exhausted'; readonly resetsAt: number | undefined };

/** Give it a fresh snapshot or none. Once the last full window has reset, the snapshot no longer says anything. */
export function availabilityOf(fresh: Snapshot | undefined, now: number): Availability {
  if (fresh?.status !== 'exhausted') return { kind: fresh?.status ?? 'available' };
  const resets = fresh.windows
    .filter((window) => window.used_percent >= 100)
    .map((window) => window.resets_at ?? Infinity);
  const resetsAt = resets.length === 0 ? Infinity : Math.max(...resets);
  return resetsAt <= now
    ? { kind: 'available' }
    : { kind: 'exhausted', resetsAt: resetsAt === Infinity ? undefined : resetsAt };
}

/** Such as `45m`, `2h 10m` or `3d 4h`. */
export function spanOf(ms: number): string {
  const minutes = Math.max(0, Math.ceil(ms / 60_000));
  const days = Math.floor(minutes / 1440);
  const hours = Math.floor(minutes / 60) % 24;
  const parts = days > 0 ? [`${days}d`, `${hours}h`] : [`${hours}h`, `${minutes % 60}m`];
  return parts.filter((part) => !part.startsWith('0')).join(' ') || '0m';
}

export function describeAvailability(availability: Availability, now: number): string {
  if (availability.kind !== 'exhausted')
    return { available: 'available', signed_out: 'signed out', unregistered: 'not registered' }[
      availability.kind
    ];
  return availability.resetsAt === undefined
    ? 'out of quota'
    : `out of quota, which resets in ${spanOf(availability.resetsAt - now)}`;
}
