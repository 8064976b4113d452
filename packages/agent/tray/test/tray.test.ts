import {
  openAccounts,
  parseName,
  withAccount,
  withoutAccount,
  withRule,
} from '@codegenie/accounts';
import { makeFolder, until } from '@codegenie/testing';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTray } from '../src';
import { ITEM, MENU, recordOf, startFakeBus, valueOf } from './fake-bus';

const like = (text: string) => expect.stringContaining(text);
const accountOf = (name: string) => {
  const { tool, slug } = parseName(name);
  return { tool, slug, alias: slug, home: '/home', shares_state: false };
};
const PROMPT = { kind: 'prompt', url: 'https://login.example/?a&b', code: 'AB_CD' };
const running = [];
afterEach(() => Promise.all(running.splice(0).map((stop) => stop())));

async function prepare() {
  const bus = await startFakeBus();
  const book = openAccounts({ HOME: makeFolder() });
  for (const name of ['codex/work', 'codex/my_own', 'claude/work'])
    await book.registry.update((current) => withAccount(current, accountOf(name)));
  const logins = [];
  const warnings = [];
  const stop = new AbortController();
  const options = {
    book,
    env: bus.env,
    platform: 'linux',
    signal: stop.signal,
    warn: (text) => warnings.push(text),
    refresh: jest.fn(async () => ({ ok: true, value: undefined })),
    signIn: (name, { mode, signal, onEvent }) =>
      new Promise((resolve) => {
        const end = (outcome) => resolve(onEvent(outcome));
        logins.push({ name, mode, signal, end });
        signal.onabort = () => end({ kind: 'failure', message: 'cancelled', hint: '' });
        onEvent(PROMPT);
      }),
  };
  async function start(more = {}) {
    const ended = runTray({ ...options, ...more });
    running.push(() => (stop.abort(), ended));
    await until(() => bus.got('RegisterStatusNotifierItem').length > 0);
    await bus.menu();
    return { ended };
  }
  return { bus, book, logins, warnings, stop, options, start };
}

test('a click switches the default, and the panel is told', async () => {
  const { bus, book, start } = await prepare();
  const windows = [{ minutes: 300, used_percent: 100, resets_at: null }];
  book.health.write(parseName('codex/my_own'), { status: 'exhausted', windows });
  await start();
  expect(await bus.find('codex/work')).toMatchObject({ 'toggle-state': 1, enabled: true });
  await bus.click('codex/my__own');
  await until(() => bus.got('NewStatus').length > 0);
  expect(book.registry.read().defaults).toEqual({ codex: 'my_own', claude: 'work' });
  expect(await bus.find('codex/work')).toMatchObject({ 'toggle-state': 0 });
  expect([bus.got('NewIcon').length, bus.got('NewTitle').length]).toEqual([1, 1]);
  expect(recordOf((await bus.call(ITEM, 'GetAll', 's', ''))[0])).toMatchObject({
    Title: like('codex/my_own: out of quota'),
    Status: 'NeedsAttention',
    Menu: '/MenuBar',
  });
});

test('a click in an outdated menu never lands on another account', async () => {
  const { bus, book, start } = await prepare();
  await start();
  const { id } = await bus.find('codex/my__own');
  await book.registry.update((current) =>
    withAccount(withoutAccount(current, parseName('codex/my_own')), accountOf('codex/new')),
  );
  await bus.clickId(id);
  await until(() => bus.find('there is no account codex/my__own'));
  expect(await bus.call(MENU, 'EventGroup', 'a(isvu)', [[id, 'clicked', ['i', 0], 0]])).toEqual([
    [id],
  ]);
  expect(book.registry.read().defaults.codex).toBe('work');
});

test('opening the menu shows what other commands did, and a corrupt registry is left alone', async () => {
  const { bus, book, start } = await prepare();
  await start();
  await until(() => bus.find('Refresh').then(({ enabled }) => enabled));
  expect(await bus.call(MENU, 'AboutToShow', 'i', 0)).toEqual([false]);
  const file = join(book.registry.folder, 'registry.json');
  writeFileSync(file, '{');
  expect(await bus.call(MENU, 'AboutToShowGroup', 'ai', [0])).toEqual([[0], []]);
  await bus.click('Refresh');
  expect((await bus.call(ITEM, 'Get', 'ss', '', 'Title')).map(valueOf)).toEqual([like('not JSON')]);
  expect([await bus.find('Add'), readFileSync(file, 'utf8')]).toEqual([undefined, '{']);
});

test('adding shows the code in the menu and in a lasting notification, under an unused name', async () => {
  const { bus, book, logins, start } = await prepare();
  const old = accountOf('codex/account-1');
  const place = { kind: 'folder', pattern: '/work' };
  await book.registry.update((current) =>
    withoutAccount(withRule(withAccount(current, old), place, [old]), old),
  );
  mkdirSync(book.registry.homeFor(parseName('codex/account-2')), { recursive: true });
  await start();
  await bus.click('Codex…');
  expect(logins).toMatchObject([{ mode: 'add', name: { slug: 'account-3' } }]);
  expect(await bus.find('Enter the code AB__CD')).toBeDefined();
  logins[0].end({ kind: 'success', account: { email: 'me@example.com' } });
  await until(() => bus.got('Notify').length === 2);
  expect(bus.got('Notify').map((body) => [body[1], body[3], body[4], body[7]])).toEqual([
    [
      0,
      'Sign in to codex/account-3',
      'Open https://login.example/?a&amp;b\nEnter the code AB_CD',
      0,
    ],
    [7, 'codex/account-3 is signed in', 'As me@example.com', -1],
  ]);
  await bus.click('Dismiss');
  expect(await bus.find('As me')).toBeUndefined();
});

test.each([
  [
    { kind: 'collision', existing: accountOf('codex/x') },
    'That login is already registered as codex/x',
  ],
  [{ kind: 'failure', message: 'no\0\nway', hint: 'x'.repeat(999) }, 'no way'],
])('a repair that ends in a $kind says so, even with no notifications', async (outcome, text) => {
  const { bus, logins, warnings, start } = await prepare();
  delete bus.answers.Notify;
  await start();
  await bus.click('codex/work…');
  logins[0].end(outcome);
  await until(() => warnings.length === 2);
  expect([logins[0].mode, warnings[0]]).toEqual(['repair', like('no notification')]);
  expect(await bus.find(text)).toBeDefined();
});

test('a login drops the refresh that began before it', async () => {
  const { bus, logins, options, start } = await prepare();
  options.refresh.mockImplementationOnce((_, signal) =>
    once(signal, 'abort').then(() => ({ ok: false, problem: 'stale' })),
  );
  options.refresh.mockResolvedValueOnce({ ok: false, problem: 'offline' });
  await start();
  await bus.click('codex/work…');
  logins[0].end({ kind: 'success', account: {} });
  await until(() => bus.find('Not refreshed: offline'));
  expect(options.refresh).toHaveBeenCalledTimes(4);
});

test.each([
  ['Claude Code…', 'Run: codegenie-agent account add claude/<name>'],
  ['claude/work…', 'Run: codegenie-agent account repair claude/work'],
])('%s says which command to run', async (item, text) => {
  const { bus, logins, start } = await prepare();
  await start();
  await bus.click(item);
  expect([await bus.find(text), logins]).toEqual([expect.anything(), []]);
});

test.each(['Cancel signing in', 'Quit'])('%s ends a login and withdraws its code', async (item) => {
  const { bus, logins, start } = await prepare();
  await start();
  await bus.click('Codex…');
  await bus.click(item);
  await until(() => bus.got('CloseNotification').length > 0);
  expect([logins[0].signal.aborted, bus.got('CloseNotification')]).toEqual([true, [[7]]]);
});

test.each([
  ['Quit', ({ bus }) => bus.click('Quit')],
  ['the signal', ({ stop }) => stop.abort()],
  ['the end of the session', ({ bus }) => bus.hangUp()],
])('%s ends it, and its connection', async (_, end) => {
  const prepared = await prepare();
  const { ended } = await prepared.start();
  await end(prepared);
  await expect(ended).resolves.toBeUndefined();
  await until(() => !prepared.bus.isConnected());
});

test('waits for a watcher if told to, and registers with each new one', async () => {
  const { bus, warnings, start } = await prepare();
  delete bus.answers.RegisterStatusNotifierItem;
  await start({ wait: true });
  for (const owner of ['', ':1.5'])
    bus.signal('NameOwnerChanged', 'org.kde.StatusNotifierWatcher', '', owner);
  await until(() => warnings.length === 2);
  expect(warnings).toEqual([like('waiting for a panel'), like('nobody is there')]);
  const name = `org.kde.StatusNotifierItem-${process.pid}-1`;
  expect(bus.got('RegisterStatusNotifierItem')).toEqual([[name], [name]]);
});

test.each([
  ['only on Linux', ({ options }) => (options.platform = 'darwin')],
  ['no D-Bus session bus', ({ options }) => (options.env = {})],
  ['ENOENT', ({ options }) => (options.env = { XDG_RUNTIME_DIR: makeFolder() })],
  ['cannot be reached', ({ bus }) => delete bus.answers.Hello],
  ['no panel', ({ bus }) => delete bus.answers.RegisterStatusNotifierItem],
  ['already running', ({ bus }) => (bus.answers.RequestName = ['u', 3])],
])('"%s" points to the terminal, and starts nothing', async (message, arrange) => {
  const prepared = await prepare();
  arrange(prepared);
  await expect(runTray(prepared.options)).rejects.toMatchObject({
    code: 'TRAY_UNAVAILABLE',
    message: like(message),
    hint: like('account list --watch'),
  });
  expect(prepared.options.refresh).not.toHaveBeenCalled();
});

test('answers what panels ask, and gives an error for what it lacks', async () => {
  const { bus, start } = await prepare();
  await start();
  const { id } = await bus.find('Quit');
  const [group] = await bus.call(MENU, 'GetGroupProperties', 'aias', [id, 999], ['label']);
  expect(group.map(([one, pairs]) => [one, recordOf(pairs)])).toEqual([[id, { label: 'Quit' }]]);
  expect((await bus.call(MENU, 'GetProperty', 'is', id, 'label')).map(valueOf)).toEqual(['Quit']);
  expect((await bus.call(MENU, 'GetLayout', 'iias', 0, 0, []))[1][2]).toEqual([]);
  expect(await bus.call({ path: MENU.path }, 'Introspect')).toEqual([like('"GetLayout"')]);
  await bus.call(MENU, 'Event', 'isvu', id, 'hovered', ['i', 0], 0);
  await expect(bus.call(ITEM, 'Get', 'ss', '', 'OverlayIconName')).rejects.toThrow('InvalidArgs');
  await expect(bus.call(MENU, 'GetLayout', 'iias', 999, 0, [])).rejects.toThrow('InvalidArgs');
  await expect(bus.call(MENU, 'GetLayout', 's', 'x')).rejects.toThrow('InvalidArgs');
  await expect(bus.call(MENU, 'toString')).rejects.toThrow('UnknownMethod');
  await expect(bus.call({ path: '/x' }, 'Ping')).rejects.toThrow('UnknownObject');
});
