import { messageOf } from '@codegenie/errors';
import { Controller, type Operations } from './controller';
import { socketsOf, type Environment } from './dbus/address';
import { Bus } from './dbus/bus';
import { registerItem, serveItem } from './dbus/item';
import { notifierOn } from './dbus/notifier';
import { unavailable } from './unavailable';

export interface TrayOptions extends Operations {
  /** Says where the session bus is. */
  readonly env: Environment;
  readonly signal: AbortSignal;
  /** With no panel yet, wait for one and do not fail. */
  readonly wait?: boolean;
  readonly platform?: NodeJS.Platform;
  readonly warn: (text: string) => void;
}

/** Countdowns move, and other commands change the accounts. It reads only a few small files. */
const REDRAW_MS = 5000;

async function sessionBus(env: Environment): Promise<Bus> {
  let why = 'there is no D-Bus session bus on a local socket';
  for (const socket of socketsOf(env)) {
    try {
      return await Bus.connect(socket);
    } catch (thrown) {
      why = `the D-Bus session bus cannot be reached: ${messageOf(thrown).replaceAll('\0', '@')}`;
    }
  }
  throw unavailable(why);
}

/** Shows the tray until Quit, the signal or the end of the desktop session. Nothing outlives it. */
export async function runTray(options: TrayOptions): Promise<void> {
  const { env, signal, platform = process.platform, warn } = options;
  if (platform !== 'linux') throw unavailable('the tray works only on Linux');
  const bus = await sessionBus(env);
  const notifier = notifierOn(bus, warn);
  let quit = (): void => undefined;
  const ended = new Promise<void>((resolve) => (quit = resolve));
  const controller = new Controller(options, { notifier, redraw, quit });
  const show = serveItem(bus, controller.model(), {
    onAction: (action) => controller.act(action),
    onOpening: redraw,
  });
  function redraw(): void {
    show(controller.model());
  }
  const timer = setInterval(redraw, REDRAW_MS);
  signal.addEventListener('abort', quit);
  try {
    if (signal.aborted) return;
    await Promise.race([ended, registerItem(bus, options).then(() => controller.start())]);
    await Promise.race([ended, bus.closed]);
  } finally {
    signal.removeEventListener('abort', quit);
    clearInterval(timer);
    await controller.stop();
    await notifier.withdraw();
    bus.close();
  }
}
