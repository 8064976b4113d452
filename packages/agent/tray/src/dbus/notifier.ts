import { messageOf } from '@codegenie/errors';
import type { Notice } from '../model';
import type { Bus, Peer } from './bus';

export interface Notifier {
  /** Replaces the one before. A lasting one stays until it is replaced or withdrawn. */
  show(notice: Notice, isLasting: boolean): void;
  /** Resolves once it is gone. */
  withdraw(): Promise<void>;
}

const SERVER: Peer = {
  destination: 'org.freedesktop.Notifications',
  path: '/org/freedesktop/Notifications',
  interface: 'org.freedesktop.Notifications',
};
const NEVER_EXPIRES = 0;
const USUAL_EXPIRY = -1;

/** Tooltips and the bodies of notifications are read as markup. */
export function markupOf(text: string): string {
  return text
    .replaceAll('\0', '')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

/** A desktop with no notification server is no error, as the menu says the same. */
export function notifierOn(bus: Bus, warn: (text: string) => void): Notifier {
  let shown = Promise.resolve(0);
  return {
    show({ summary, lines }, isLasting): void {
      const texts = [summary.replaceAll('\0', ''), markupOf(lines.join('\n'))];
      const expiry = isLasting ? NEVER_EXPIRES : USUAL_EXPIRY;
      shown = shown
        .then((id) =>
          bus.call(SERVER, 'Notify', 'susssasa{sv}i', [
            'codegenie',
            id,
            '',
            ...texts,
            [],
            [],
            expiry,
          ]),
        )
        .then(Number, (thrown: unknown) => {
          warn(`no notification was shown: ${messageOf(thrown)}`);
          return 0;
        });
    },
    async withdraw(): Promise<void> {
      // Closing one that has expired is an error, and as good as success.
      shown = shown.then(async (id) => {
        if (id !== 0) await bus.call(SERVER, 'CloseNotification', 'u', [id]).catch(() => undefined);
        return 0;
      });
      await shown;
    },
  };
}
