import {
  openAccounts,
  parseName,
  refreshAccount,
  setSharing,
  signIn,
  type SignInOptions,
} from '@codegenie/accounts';
import { openPrograms } from '@codegenie/exec-allowlist';
import { fakeAgents, makeFolder } from '@codegenie/testing';
import Ajv from 'ajv';
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

// At the top, so that no test runs, and no login starts, where there is a network.
if (Object.keys(networkInterfaces()).length > 0)
  throw new Error('run "npm run test:codex", which cuts off the network');

const PATH = [join(__dirname, 'node_modules/.bin'), dirname(process.execPath)].join(':');
const NAME = parseName('codex/work');
const RESULTS: Record<string, string> = {
  initialize: 'v1/InitializeResponse',
  'account/read': 'v2/GetAccountResponse',
  'account/rateLimits/read': 'v2/GetAccountRateLimitsResponse',
  'account/login/start': 'v2/LoginAccountResponse',
  'account/login/cancel': 'v2/CancelLoginAccountResponse',
  'account/logout': 'v2/LogoutAccountResponse',
};

function rigOf(env = { PATH, HOME: makeFolder() }) {
  const book = openAccounts(env);
  const programs = openPrograms({ codex: 'run "npm run test:codex"' }, env);
  const add = (options: Partial<SignInOptions> = {}) =>
    signIn(book, NAME, { programs, env, mode: 'add', onEvent: () => undefined, ...options });
  const refresh = () => refreshAccount(book, book.registry.read().accounts[0], { programs, env });
  return { book, programs, env, add, refresh, home: book.registry.homeFor(NAME) };
}

describe('the generated schema', () => {
  const folder = makeFolder();
  const ajv = new Ajv({ strict: false, validateFormats: false });
  function problemsOf(name: string, value: unknown) {
    if (!ajv.getSchema(name))
      ajv.addSchema(JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')), name);
    return ajv.validate(name, value) ? [] : [`${JSON.stringify(value)} is no ${name}`];
  }
  beforeAll(() => {
    const env = { PATH, HOME: makeFolder() };
    execFileSync('codex', ['app-server', 'generate-json-schema', '--out', folder], {
      env,
      stdio: 'pipe',
    });
  });

  test('turns down a wrong message', () => {
    expect(
      problemsOf('ClientRequest', {
        id: 1,
        method: 'account/login/start',
        params: { type: 'device' },
      }),
    ).toHaveLength(1);
    expect(
      problemsOf(RESULTS['account/rateLimits/read'], { rateLimits: { primary: {} } }),
    ).toHaveLength(1);
  });

  test('accepts every message between our client and the fake', async () => {
    const fakes = fakeAgents();
    const { add } = rigOf(fakes.env);
    const controller = new AbortController();
    fakes.script({ login: 'hang' });
    await add({ signal: controller.signal, onEvent: () => controller.abort() });
    for (const login of ['fail' as const, { email: 'work@example.com', id: 'acme' }]) {
      fakes.script({ login });
      await add();
    }
    const asked = new Map();
    const answered = new Set();
    const problems = JSON.parse(JSON.stringify(fakes.log())).flatMap(({ received, sent }) => {
      if (received) {
        asked.set(received.id, received.method);
        return problemsOf('id' in received ? 'ClientRequest' : 'ClientNotification', received);
      }
      if (!sent) return [];
      if (!('result' in sent))
        return problemsOf(sent.error ? 'JSONRPCError' : 'ServerNotification', sent);
      answered.add(asked.get(sent.id));
      return [
        ...problemsOf('JSONRPCResponse', sent),
        ...problemsOf(RESULTS[asked.get(sent.id)], sent.result),
      ];
    });
    expect(problems).toEqual([]);
    expect(answered).toEqual(new Set(Object.keys(RESULTS)));
  });
});

describe('the real CLI, with an empty home', () => {
  test('completes the handshake, and is found to be signed out', async () => {
    const { add, refresh, book } = rigOf();
    await add({ login: false });
    book.health.forget(NAME);
    expect(await refresh()).toMatchObject({ ok: true, value: { status: 'signed_out' } });
  });

  test('refuses to read rate limits in the same words as the fake', async () => {
    const refusals = [rigOf(), rigOf(fakeAgents().env)].map(async ({ programs, env }) => {
      const child = programs.start('codex', ['app-server'], {
        env: { ...env, CODEX_HOME: makeFolder() },
      });
      const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
      send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
      send({ method: 'initialized' });
      send({ id: 2, method: 'account/rateLimits/read' });
      let refusal;
      for await (const line of createInterface({ input: child.stdout })) {
        if (line.includes('"id":2')) refusal = JSON.parse(line).error;
        if (refusal) child.stdin.end();
      }
      await child.ended;
      return refusal;
    });
    const [real, fake] = await Promise.all(refusals);
    expect([real.code, real]).toEqual([-32600, fake]);
  });

  test('cannot start a login without a network, and the add is rolled back', async () => {
    const { add, book, home } = rigOf();
    expect(await add()).toMatchObject({
      kind: 'failure',
      message: expect.stringMatching(/device code/),
    });
    expect([book.registry.read().accounts, existsSync(home)]).toEqual([[], false]);
  });

  test('runs in a home that shares its state, and keeps its databases to itself', async () => {
    const { add, refresh, book, home } = rigOf();
    await add({ login: false });
    await refresh();
    await setSharing(book, NAME, true);
    expect(await refresh()).toMatchObject({ ok: true });
    const shared = readdirSync(join(book.registry.folder, 'shared/codex'));
    expect(shared.filter((name) => !lstatSync(join(home, name)).isSymbolicLink())).toEqual([]);
    expect(readdirSync(home)).toContainEqual(expect.stringMatching(/\.sqlite$/));
  });
});
