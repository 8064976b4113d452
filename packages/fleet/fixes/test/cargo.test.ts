import { fakeTool } from './javascript-tools';
import { stays, useRegistry } from './upgrading';

const { registry, upgrade, logins } = useRegistry();

const SOURCE = 'source = "registry+https://github.com/rust-lang/crates.io-index"';
const SHOP = {
  'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n[dependencies]\nup = "2"\n',
  'Cargo.lock': `version = 3\n[[package]]\nname = "leaf"\nversion = "1.0.0"\n${SOURCE}\n[[package]]\nname = "up"\nversion = "2.0.0"\n${SOURCE}\ndependencies = ["leaf"]\n[[package]]\nname = "shop"\nversion = "0.1.0"\ndependencies = ["up"]\n`,
  'build.rs': 'trap',
  'rust-toolchain.toml': 'trap',
};

const lines = (...releases: object[]) =>
  releases.map((one) => JSON.stringify({ deps: [], ...one })).join('\n');
const own = (url = registry.url) =>
  `[source.crates-io]\nreplace-with = "own"\n[registries.own]\nindex = "sparse+${url}/"\n`;
const home = () => ({
  '.cargo/config.toml': own(),
  '.cargo/credentials.toml': '[registries.own]\ntoken = "secret"\n',
});

/** Like Cargo, it takes leaf to its newest version when the parent moves. */
const fakeCargo = () =>
  fakeTool(
    'cargo',
    'cargo 1.95.0',
    `case "$*" in
*up@2.0.0*) sed 's/2\\.0\\.0/2.1.0/; s/"1\\.0\\.0/"1.2.0/' Cargo.lock >next && mv next Cargo.lock;;
*leaf@1.2.0*) sed 's/^version = 3/version = 4/; /^"checksum/d; s/1\\.2\\.0/1.0.1/' Cargo.lock >next && mv next Cargo.lock;;
esac`,
  );

beforeEach(() =>
  registry.put({
    'le/af/leaf': lines({ vers: '1.0.1' }, { vers: '1.0.2', yanked: true }, { vers: '1.2.0' }),
    '2/up': lines(
      { vers: '2.0.0', deps: [{ name: 'green', package: 'leaf', req: '=1.0.0' }] },
      {
        vers: '2.1.0',
        deps: [
          { name: 'leaf', req: '=9', kind: 'dev' },
          { name: 'green', package: 'leaf', req: '^1.0.1' },
        ],
      },
    ),
  }),
);

test('moves the parent, and brings the crate back down to its lowest fix, with nothing to run', async () => {
  const tool = fakeCargo();
  const files = {
    ...SHOP,
    '.cargo/config.toml':
      '[build]\nrustc-wrapper = "trap"\n[registries.own]\ncredential-provider = "trap"\n',
  };
  const { fixes } = await upgrade(files, 'leaf@1.0.1', { tool, home: home() });
  expect(fixes).toMatchObject([{ to: ['1.0.1'], strategy: 'parent', tool: 'cargo 1.95.0' }]);
  expect(JSON.stringify(tool.calls())).not.toContain('trap');
  expect(tool.calls()[0].files['repository/.cargo/config.toml']).toContain('token = "secret"');
  expect(tool.calls()[0].env).not.toContain('secret');
  expect(logins()).toEqual(['secret']);
});

test('withholds the token of a registry to which the repository gives another address', async () => {
  const tool = fakeCargo();
  const files = { ...SHOP, '.cargo/config': own(registry.url.replace('127.0.0.1', 'localhost')) };
  expect((await upgrade(files, 'leaf@1.0.1', { tool, home: home() })).fixes).toHaveLength(1);
  expect(JSON.stringify(tool.calls())).not.toContain('secret');
  expect(logins()).toEqual([undefined]);
});

test.each([
  { config: '', to: '1.0.2', reason: 'no_fix', says: 'has no leaf 1.0.2' },
  {
    config: '[registries.own]\nindex = "https://git.test/index"\n',
    to: '1.0.1',
    reason: 'declined',
    says: 'not listed by https://git.test/index',
  },
  {
    config: '[source.crates-io]\nreplace-with = "v"\n[source.v]\ndirectory = "vendor"\n',
    to: '1.0.1',
    reason: 'declined',
    says: 'vendor holds copies',
  },
])('stays where $says', async ({ config, to, reason, says }) => {
  const files = { ...SHOP, '.cargo/config.toml': config };
  expect(
    (await upgrade(files, `leaf@${to}`, { tool: fakeCargo(), home: home() })).unfixed,
  ).toMatchObject(stays(reason, says));
});

test("keeps the lock's format, or says that it could not", async () => {
  const setup = () => ({ tool: fakeCargo(), home: home() });
  expect((await upgrade(SHOP, 'leaf@1.0.1', setup())).after['Cargo.lock']).toMatch(
    /^version = 3\n/,
  );
  const oldest = `${SHOP['Cargo.lock'].replace('version = 3\n', '')}[metadata]\n"checksum other" = "0"\n`;
  const { notes } = await upgrade({ ...SHOP, 'Cargo.lock': oldest }, 'leaf@1.0.1', setup());
  expect(notes).toEqual(['Cargo moved Cargo.lock from its first format to the newest.']);
});

test('takes a registry and its token from the environment', async () => {
  const env = {
    CARGO_REGISTRIES_MY_OWN_INDEX: `sparse+${registry.url}/`,
    CARGO_REGISTRIES_MY_OWN_TOKEN: 'secret',
  };
  const lock = SHOP['Cargo.lock'].replaceAll(SOURCE, `source = "sparse+${registry.url}/"`);
  expect(
    (await upgrade({ ...SHOP, 'Cargo.lock': lock }, 'leaf@1.0.1', { tool: fakeCargo(), env }))
      .fixes,
  ).toHaveLength(1);
  expect(logins()).toEqual(['secret']);
});
