import type { Action, MenuItem } from '../model';
import type { Bus } from './bus';
import { entryOf, type BusObject, type Variant } from './objects';

export const MENU_PATH = '/MenuBar';

export interface MenuListener {
  onAction(action: Action): void;
  /** Its last chance to show something newer. */
  onOpening(): void;
}

const LAYOUT = '(ia{sv}av)';
const MAX_LABEL = 160;
const ROOT = { key: 'root', label: '' };

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const flatten = (item: MenuItem): MenuItem[] => [item, ...(item.children ?? []).flatMap(flatten)];

/** An underscore would mark a shortcut, and the bus drops whoever sends it a NUL. */
function labelOf(text: string): string {
  const line = Array.from(text.replace(/\p{Cc}+/gu, ' '));
  const short = line.length > MAX_LABEL ? [...line.slice(0, MAX_LABEL), '…'] : line;
  return short.join('').replaceAll('_', '__');
}

function propertiesOf({ label, checked, action, children }: MenuItem): Record<string, Variant> {
  if (label === undefined) return { type: ['s', 'separator'] };
  return {
    label: ['s', labelOf(label)],
    enabled: ['b', Boolean(action ?? children)],
    ...(children && { 'children-display': ['s', 'submenu'] }),
    ...(checked !== undefined && {
      'toggle-type': ['s', 'radio'],
      'toggle-state': ['i', Number(checked)],
    }),
  };
}

function chosen(item: MenuItem, names: unknown): [string, Variant][] {
  const wanted = listOf(names);
  return Object.entries(propertiesOf(item)).filter(
    ([name]) => wanted.length === 0 || wanted.includes(name),
  );
}

/** `com.canonical.dbusmenu`. */
export class Menu implements BusObject {
  readonly path = MENU_PATH;
  readonly interface = 'com.canonical.dbusmenu';
  readonly signals = { LayoutUpdated: ['u', 'i'], ItemsPropertiesUpdated: ['a(ia{sv})', 'a(ias)'] };
  readonly methods: BusObject['methods'] = {
    GetLayout: {
      takes: ['i', 'i', 'as'],
      gives: ['u', LAYOUT],
      run: (id, depth, names) => [
        this.#revision,
        this.#layoutOf(this.#itemAt(id), Number(depth), names),
      ],
    },
    GetGroupProperties: {
      takes: ['ai', 'as'],
      gives: ['a(ia{sv})'],
      run: (ids, names) => [this.#group(listOf(ids), names)],
    },
    GetProperty: {
      takes: ['i', 's'],
      gives: ['v'],
      run: (id, name) => [entryOf(propertiesOf(this.#itemAt(id)), name)],
    },
    Event: { takes: ['i', 's', 'v', 'u'], gives: [], run: (id, event) => this.#handle(id, event) },
    EventGroup: {
      takes: ['a(isvu)'],
      gives: ['ai'],
      run: (events) => {
        const all = listOf(events).map(listOf);
        const unknown = all.map(([id]) => id).filter((id) => !this.#find(id));
        for (const [id, event] of all) this.#handle(id, event);
        return [unknown];
      },
    },
    AboutToShow: { takes: ['i'], gives: ['b'], run: () => [this.#changesOnOpening()] },
    AboutToShowGroup: {
      takes: ['ai'],
      gives: ['ai', 'ai'],
      run: (ids) => [this.#changesOnOpening() ? ids : [], []],
    },
  };

  readonly #bus: Bus;
  readonly #listener: MenuListener;
  /** An id is never reused, so a click in an outdated menu cannot land on another account. */
  readonly #ids = new Map([[ROOT.key, 0]]);
  #root: MenuItem = { ...ROOT, children: [] };
  #revision = 0;

  constructor(bus: Bus, listener: MenuListener) {
    this.#bus = bus;
    this.#listener = listener;
  }

  properties(): Record<string, Variant> {
    return { Version: ['u', 3], TextDirection: ['s', 'ltr'], Status: ['s', 'normal'] };
  }

  show(children: readonly MenuItem[]): void {
    if (JSON.stringify(children) === JSON.stringify(this.#root.children)) return;
    const known = flatten(this.#root).map((item) => this.#idOf(item));
    this.#root = { ...ROOT, children };
    // Some panels read only the structure again after a new layout, and keep the labels that they have.
    this.#bus.emit(this, 'ItemsPropertiesUpdated', this.#group(known, []), []);
    this.#bus.emit(this, 'LayoutUpdated', ++this.#revision, 0);
  }

  #idOf({ key }: MenuItem): number {
    const id = this.#ids.get(key) ?? this.#ids.size;
    this.#ids.set(key, id);
    return id;
  }

  #find(id: unknown): MenuItem | undefined {
    return flatten(this.#root).find((item) => this.#idOf(item) === id);
  }

  #itemAt(id: unknown): MenuItem {
    const item = this.#find(id);
    if (!item) throw new Error(`there is no item ${String(id)}`);
    return item;
  }

  #group(ids: readonly unknown[], names: unknown): unknown[] {
    return flatten(this.#root)
      .filter((item) => ids.length === 0 || ids.includes(this.#idOf(item)))
      .map((item) => [this.#idOf(item), chosen(item, names)]);
  }

  /** A negative depth has no limit. */
  #layoutOf(item: MenuItem, depth: number, names: unknown): unknown[] {
    const children = depth === 0 ? [] : (item.children ?? []);
    const below = children.map((child) => [LAYOUT, this.#layoutOf(child, depth - 1, names)]);
    return [this.#idOf(item), chosen(item, names), below];
  }

  #handle(id: unknown, event: unknown): [] {
    const action = event === 'clicked' && this.#find(id)?.action;
    if (action) this.#listener.onAction(action);
    return [];
  }

  #changesOnOpening(): boolean {
    const before = this.#revision;
    this.#listener.onOpening();
    return this.#revision !== before;
  }
}
