import { modelOf } from '../src';
import { socketsOf } from '../src/dbus/address';
import { iconOf } from '../src/icon';

const NOW = 1e12;
const HOUR = 3_600_000;
const used = (percent, resets = NOW + HOUR, minutes = 300) => ({
  minutes,
  used_percent: percent,
  resets_at: resets,
});
const health = (status, ...windows) => ({ format_version: 1, taken_at: NOW, status, windows });
function state(name, fresh, isDefault = true, alias = undefined) {
  const [tool, slug] = name.split('/');
  return { account: { tool, slug, alias: alias ?? slug, home: '/h' }, isDefault, fresh };
}
const labelsOf = (given) => modelOf(given, NOW).items.map(({ label }) => label ?? '---');

test.each([
  [undefined, 'usage unknown', 'unknown', 0, 'active'],
  [health('available'), 'usage unknown', 'unknown', 0, 'active'],
  [health('available', used(10), used(79.4)), '79% used', 'fine', 79.4, 'active'],
  [health('available', used(80)), '80% used', 'low', 80, 'active'],
  [health('available', used(140)), '100% used', 'low', 100, 'active'],
  [health('available', used(95, NOW), used(5)), '5% used', 'fine', 5, 'active'],
  [health('exhausted', used(100, NOW)), 'usage unknown', 'unknown', 0, 'active'],
  [
    health('exhausted', used(100)),
    'out of quota, which resets in 1h',
    'exhausted',
    100,
    'attention',
  ],
  [health('signed_out'), 'signed out', 'signed_out', 0, 'attention'],
])('health %# reads as its fullest live window', (fresh, title, level, usedPercent, status) => {
  expect(modelOf({ accounts: [state('codex/work', fresh)] }, NOW)).toMatchObject({
    title: `codex/work: ${title}`,
    gauges: [{ level, usedPercent }],
    status,
  });
});

test("groups by tool, checks each tool's default, and lets only those set the status", () => {
  const accounts = [
    state('claude/work', health('available', used(9, null, null), used(50, NOW))),
    state('codex/old', health('signed_out'), false),
    state('codex/work', health('available', used(42)), true, 'Acme'),
  ];
  expect(labelsOf({ accounts, failures: new Map([['codex/work', 'offline']]) })).toEqual([
    'codex/old: signed out',
    'Sign in to codex/old…',
    'codex/work (Acme): 42% used',
    '▰▰▰▰▱▱▱▱▱▱  42% of 5h, resets in 1h',
    'Not refreshed: offline',
    '---',
    'claude/work: 9% used',
    '▰▱▱▱▱▱▱▱▱▱  9% of quota',
    '5h has reset',
    '---',
    'Add an account',
    'Repair a login',
    'Refresh',
    'Quit',
  ]);
  const { items, title, status } = modelOf({ accounts }, NOW);
  expect(items.filter(({ checked }) => checked).map(({ key }) => key)).toEqual([
    'use:codex/work',
    'use:claude/work',
  ]);
  expect([title, status]).toEqual(['codex/work: 42% used; claude/work: 9% used', 'active']);
});

test('with no accounts it offers to add one, but not twice at once', () => {
  expect(labelsOf({ accounts: [] }).join()).toBe('No accounts yet,---,Add an account,Refresh,Quit');
  expect(labelsOf({ accounts: [], isSigningIn: true, isRefreshing: true }).join()).toBe(
    'Cancel signing in,---,No accounts yet,---,Refreshing…,Quit',
  );
});

test.each([
  [[], '..o..........o..', '9aa3b2'],
  [[{ level: 'fine', usedPercent: 50 }], '..oooooo.....o..', '4cd07d'],
  [[{ level: 'low', usedPercent: 99 }], '..oooooooooo.o..', 'ffb224'],
  [[{ level: 'exhausted', usedPercent: 100 }], '..oooooooooooo..', 'ff5c5c'],
  [[{ level: 'signed_out', usedPercent: 0 }], '..o..........o..', 'ff5c5c'],
])('draws %j as %s', (gauges, picture, color) => {
  const [[size, , pixels]] = iconOf(gauges);
  const row = pixels.toString('hex', 4 * size * 7, 4 * size * 8).match(/.{8}/g);
  expect(row.map((pixel) => (pixel === `ff${color}` ? 'o' : '.')).join('')).toBe(picture);
});

test('the first gauge is drawn above the second, at every size', () => {
  const gauges = ['fine', 'low'].map((level) => ({ level, usedPercent: 50 }));
  for (const [width, height, pixels] of iconOf(gauges)) {
    expect(pixels).toHaveLength(4 * width * height);
    expect(pixels.toString('hex')).toMatch(/^(?!.*ffb224.*4cd07d).*4cd07d.*ffb224/);
  }
});

test.each([
  ['unix:path=/a%20b,guid=1', ['/a b']],
  ['unix:guid=1,abstract=/x;unix:path=/y', ['\0/x', '/y']],
  ['unixexec:path=/bin/true;tcp:host=localhost,port=1;autolaunch:;nonsense', []],
  [undefined, ['/runtime/bus']],
])('the address %s is the sockets %j', (address, sockets) => {
  const env = { DBUS_SESSION_BUS_ADDRESS: address, XDG_RUNTIME_DIR: '/runtime' };
  expect(socketsOf(env)).toEqual(sockets);
});
