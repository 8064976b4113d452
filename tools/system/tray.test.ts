import { openAccounts, withAccount } from '@codegenie/accounts';
import { makeFolder, until } from '@codegenie/testing';
import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { socketsOf } from '../../packages/agent/tray/src/dbus/address';
import { Bus } from '../../packages/agent/tray/src/dbus/bus';
import { makeWaitingCodex } from './waiting-codex';
import { run } from './installing';

const AGENT = 'package/bin/codegenie-agent.js';
const cleanups = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

/** The app as it is published, with no node_modules above it to fall back on. */
function unpack() {
  const folder = makeFolder();
  const app = join(__dirname, '../../apps/agent');
  const tarball = run(folder, ['npm', 'pack', '--ignore-scripts', '--silent', app]).trim();
  execFileSync('tar', ['-xzf', tarball], { cwd: folder });
  return folder;
}
let app: string;
beforeAll(() => void (app = unpack()));

/** A bus of its own, which starts no service and ends when its input does. */
async function startSession() {
  const folder = makeFolder();
  const config = `<busconfig><type>session</type><listen>unix:path=${folder}/bus</listen>
    <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
    </busconfig>`;
  const argv = [`--config-file=${makeFolder({ config })}/config`, '--', 'sh', '-c'];
  const session = spawn('dbus-run-session', [...argv, 'echo "$DBUS_SESSION_BUS_ADDRESS"; cat']);
  const closed = once(session, 'close');
  const end = () => (session.stdin.end(), closed);
  cleanups.push(end);
  const [address] = await Promise.race([once(createInterface(session.stdout), 'line'), closed]);
  const env = { DBUS_SESSION_BUS_ADDRESS: address, HOME: makeFolder(), PATH: makeWaitingCodex() };
  return { env, end };
}

/** Owns `name`, and records the calls of its one method. */
async function standIn(env, name, path, member, takes, gives = []) {
  const bus = await Bus.connect(socketsOf(env)[0]);
  const calls = [];
  const method = { takes, gives, run: (...args) => (calls.push(args), gives.map(() => 1)) };
  const methods = { [member]: method };
  bus.serve({ path, interface: name, methods, signals: {}, properties: () => ({}) });
  await until(() => bus.own(name));
  cleanups.push(() => bus.close());
  return { calls, close: () => bus.close() };
}
const startWatcher = (env) =>
  standIn(
    env,
    'org.kde.StatusNotifierWatcher',
    '/StatusNotifierWatcher',
    'RegisterStatusNotifierItem',
    ['s'],
  );

/** The tray is read with dbus-send, which shares no code with it. */
function startTray(env) {
  const child = spawn(process.execPath, [join(app, AGENT), 'tray'], { env });
  const ended = Promise.all([once(child, 'exit'), text(child.stderr)]).then(
    ([[status], stderr]) => ({ status, stderr }),
  );
  cleanups.push(() => (child.kill('SIGKILL'), ended));
  const name = `org.kde.StatusNotifierItem-${child.pid}-1`;
  const flags = [`--bus=${env.DBUS_SESSION_BUS_ADDRESS}`, '--print-reply', `--dest=${name}`];
  const send = async (...args) =>
    (await promisify(execFile)('dbus-send', [...flags, ...args])).stdout;
  const ask = (member, ...args) => send('/MenuBar', `com.canonical.dbusmenu.${member}`, ...args);
  const find = async (label) =>
    (await ask('GetLayout', 'int32:0', 'int32:-1', 'array:string:'))
      .split('struct {')
      .find((item) => item.includes(`"${label}`));
  async function click(label) {
    const id = /int32 (\d+)/.exec(await find(label))[1];
    await ask('Event', `int32:${id}`, 'string:clicked', 'variant:int32:0', 'uint32:0');
  }
  return { child, ended, name, send, find, click };
}

test('shows the accounts, switches on a click, outlives its watcher and quits', async () => {
  const { env } = await startSession();
  const { registry, health } = openAccounts(env);
  for (const slug of ['work', 'personal']) {
    const account = { tool: 'claude', slug, alias: slug, home: makeFolder(), shares_state: false };
    await registry.update((current) => withAccount(current, account));
    const windows = [{ minutes: 300, used_percent: slug === 'work' ? 42 : 7, resets_at: null }];
    health.write(account, { status: 'available', windows });
  }
  const watcher = await startWatcher(env);
  const tray = startTray(env);
  await until(() => watcher.calls.length > 0);
  expect(await tray.find('claude/work: 42% used')).toMatch(/"toggle-state"\s+variant\s+int32 1/);

  await tray.click('claude/personal: 7% used');
  await until(() => registry.read().defaults.claude === 'personal');
  await until(async () =>
    /"toggle-state"\s+variant\s+int32 0/.test(await tray.find('claude/work')),
  );
  const getAll = ['org.freedesktop.DBus.Properties.GetAll', 'string:org.kde.StatusNotifierItem'];
  expect(await tray.send('/StatusNotifierItem', ...getAll)).toMatch(
    /"claude\/personal: 7% used"[^]*"IconPixmap"[^]*int32 22\s+int32 22\s+array of bytes/,
  );

  watcher.close();
  const next = await startWatcher(env);
  await until(() => next.calls.length > 0);
  expect([watcher.calls, next.calls]).toEqual([[[tray.name]], [[tray.name]]]);
  expect((await startTray(env).ended).stderr).toContain('already running');

  await tray.click('Quit');
  expect(await tray.ended).toEqual({ status: 0, stderr: '' });
});

test.each(['SIGTERM', 'logout'])(
  '%s during a sign-in leaves no account or process',
  async (how) => {
    const { env, end } = await startSession();
    const name = 'org.freedesktop.Notifications';
    const path = '/org/freedesktop/Notifications';
    const takes = ['s', 'u', 's', 's', 's', 'as', 'a{sv}', 'i'];
    const notifications = await standIn(env, name, path, 'Notify', takes, ['u']);
    const watcher = await startWatcher(env);
    const tray = startTray(env);
    await until(() => watcher.calls.length > 0);
    await tray.click('Codex…');
    await until(() => notifications.calls.length > 0);
    expect(notifications.calls[0][4]).toBe(
      'Open https://login.example/device\nEnter the code ABCD-1234',
    );
    expect(await tray.find('Enter the code ABCD-1234')).toBeDefined();

    await (how === 'logout' ? end() : tray.child.kill(how));
    expect((await tray.ended).status).toBe(0);
    const { registry } = openAccounts(env);
    expect(registry.read().accounts).toEqual([]);
    expect(readdirSync(join(registry.folder, 'homes/codex'))).toEqual([]);
    for (const pid of readFileSync(join(env.PATH, 'pids'), 'utf8').trim().split('\n'))
      expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
  },
);

test('with no watcher it points to the terminal', async () => {
  const { env } = await startSession();
  expect(await startTray(env).ended).toEqual({
    status: 1,
    stderr: expect.stringMatching(/no panel[^]*account list --watch/),
  });
});

test('no other command loads the D-Bus library', () => {
  const folder = unpack();
  const dist = join(folder, 'package/dist');
  const chunks = readdirSync(dist, { withFileTypes: true }).filter(
    (entry) =>
      entry.isFile() && readFileSync(join(dist, entry.name), 'utf8').includes('DBUS_COOKIE_SHA1'),
  );
  for (const { name } of chunks) rmSync(join(dist, name));
  const agent = (...args: string[]) =>
    spawnSync(process.execPath, [join(folder, AGENT), ...args], { env: { HOME: makeFolder() } });
  expect([agent('account', 'list').status, agent('prompt', 'list').status]).toEqual([0, 0]);
  expect(String(agent('tray').stderr)).toContain('ENOENT');
});
