import { messageOf } from '@codegenie/errors';
import { iconOf } from '../icon';
import type { TrayModel } from '../model';
import { unavailable } from '../unavailable';
import type { Bus, Peer } from './bus';
import { Menu, MENU_PATH, type MenuListener } from './menu';
import { markupOf } from './notifier';
import type { BusObject, Method, Variant } from './objects';

const WATCHER: Peer = {
  destination: 'org.kde.StatusNotifierWatcher',
  path: '/StatusNotifierWatcher',
  interface: 'org.kde.StatusNotifierWatcher',
};
/** Held only so that a second tray can tell. */
const SINGLETON = 'org.codegenie.Tray';
const STATUSES = { active: 'Active', attention: 'NeedsAttention' } as const;

const ignored = (...takes: string[]): Method => ({ takes, gives: [], run: () => [] });

function propertiesOf({ title, status, gauges }: TrayModel): Record<string, Variant> {
  const icon: Variant = ['a(iiay)', iconOf(gauges)];
  return {
    Id: ['s', 'codegenie'],
    Category: ['s', 'ApplicationStatus'],
    Title: ['s', title.replaceAll('\0', '')],
    Status: ['s', STATUSES[status]],
    IconName: ['s', ''],
    IconPixmap: icon,
    AttentionIconName: ['s', ''],
    AttentionIconPixmap: icon,
    ToolTip: ['(sa(iiay)ss)', ['', [], 'codegenie', markupOf(title)]],
    ItemIsMenu: ['b', true],
    Menu: ['o', MENU_PATH],
  };
}

/** Serves `org.kde.StatusNotifierItem` and its menu. Returns the way to show another model. */
export function serveItem(
  bus: Bus,
  first: TrayModel,
  listener: MenuListener,
): (model: TrayModel) => void {
  let shown = first;
  const menu = new Menu(bus, listener);
  const item: BusObject = {
    path: '/StatusNotifierItem',
    interface: 'org.kde.StatusNotifierItem',
    // With no Activate, a panel that overlooks ItemIsMenu falls back to the menu on a left click.
    methods: { SecondaryActivate: ignored('i', 'i'), Scroll: ignored('i', 's') },
    signals: { NewTitle: [], NewToolTip: [], NewIcon: [], NewAttentionIcon: [], NewStatus: ['s'] },
    properties: () => propertiesOf(shown),
  };
  for (const object of [item, menu]) bus.serve(object);
  menu.show(first.items);
  return (model) => {
    const before = shown;
    shown = model;
    menu.show(model.items);
    if (model.title !== before.title)
      for (const signal of ['NewTitle', 'NewToolTip']) bus.emit(item, signal);
    if (JSON.stringify(model.gauges) !== JSON.stringify(before.gauges))
      for (const signal of ['NewIcon', 'NewAttentionIcon']) bus.emit(item, signal);
    if (model.status !== before.status) bus.emit(item, 'NewStatus', STATUSES[model.status]);
  };
}

/** Registers with the panel's watcher, and with each one that takes its place. */
export async function registerItem(
  bus: Bus,
  { wait, warn }: { readonly wait?: boolean; readonly warn: (text: string) => void },
): Promise<void> {
  if (!(await bus.own(SINGLETON)))
    throw unavailable('the tray is already running on this desktop', 'quit it from its menu');
  const name = `org.kde.StatusNotifierItem-${process.pid}-1`;
  const register = (): Promise<unknown> =>
    bus.call(WATCHER, 'RegisterStatusNotifierItem', 's', [name]);
  const refusal = (thrown: unknown): string => `no panel took the icon: ${messageOf(thrown)}`;
  await bus.own(name);
  await bus.onNewOwner(WATCHER.destination, () => {
    register().catch((thrown: unknown) => warn(refusal(thrown)));
  });
  await register().catch((thrown: unknown) => {
    if (wait) return warn('waiting for a panel with a tray');
    throw unavailable(
      refusal(thrown),
      'start a panel with a tray (GNOME needs the AppIndicator extension), pass --wait to wait for one',
    );
  });
}
