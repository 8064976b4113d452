import { findPackages, inMemory } from '../src';
import { sourceOf } from '../src/javascript/origin';
import { archiveSource, digestsOf, gitSource } from '../src/origin';

const HEX = 'ab'.repeat(32);
const BASE64 = Buffer.from(HEX + HEX, 'hex').toString('base64');
const SHA256 = [`sha256:${HEX}`];
const SHA512 = [`sha512:${HEX}${HEX}`];
const COMMIT = 'c'.repeat(40);
const GIT = { kind: 'git', url: 'https://git.test/a', revision: COMMIT };
const REGISTRY = { kind: 'registry', url: 'https://own.test/r' };
const TARBALL = 'https://me:pw@own.test/r/a/-/a-1.0.0.tgz';
const PACKAGE = '[[package]]\nname = "a"\nversion = "1.0.0"\n';
const json = JSON.stringify;

test.each([
  [
    'package-lock.json',
    json({
      lockfileVersion: 3,
      packages: {
        'node_modules/a': {
          version: '1.0.0',
          resolved: TARBALL,
          integrity: `sha512-${BASE64}`,
          hasInstallScript: true,
        },
      },
    }),
    { source: REGISTRY, digests: SHA512, install_script: true },
  ],
  [
    'package-lock.json',
    json({ lockfileVersion: 1, dependencies: { a: { version: `git+${GIT.url}#${COMMIT}` } } }),
    { source: GIT },
  ],
  [
    'pnpm-lock.yaml',
    `lockfileVersion: '6.0'\npackages:\n  /a@1.0.0:\n    resolution: {integrity: sha512-${BASE64}}\n    requiresBuild: true\n`,
    { digests: SHA512, install_script: true },
  ],
  [
    'pnpm-lock.yaml',
    `lockfileVersion: '9.0'\npackages:\n  a@1.0.0:\n    resolution: {repo: '${GIT.url}', commit: ${COMMIT}}\nsnapshots:\n  a@1.0.0: {}\n`,
    { source: GIT },
  ],
  [
    'yarn.lock',
    `a@^1:\n  version "1.0.0"\n  resolved "${TARBALL}#${COMMIT}"\n`,
    { source: REGISTRY, digests: [`sha1:${COMMIT}`] },
  ],
  [
    'yarn.lock',
    `__metadata:\n  version: 8\n"r@workspace:.":\n  resolution: "r@workspace:."\n"a@npm:1":\n  version: 1.0.0\n  resolution: "a@npm:1.0.0::__archiveUrl=${encodeURIComponent(TARBALL)}"\n  checksum: 10c0/${HEX}\n`,
    { source: REGISTRY, digests: [`yarn-10c0:${HEX}`] },
  ],
  [
    'bun.lock',
    json({
      lockfileVersion: 1,
      workspaces: {},
      packages: { a: ['a@1.0.0', TARBALL, {}, `sha512-${BASE64}`] },
    }),
    { source: REGISTRY, digests: SHA512 },
  ],
  [
    'uv.lock',
    `version = 1\n${PACKAGE}source = { registry = "${REGISTRY.url}" }\nsdist = { hash = "sha256:${HEX}" }\n`,
    { source: REGISTRY, digests: SHA256 },
  ],
  [
    'poetry.lock',
    `${PACKAGE}source = { type = "git", url = "${GIT.url}", reference = "main", resolved_reference = "${COMMIT}" }\n[metadata]\n`,
    { source: GIT },
  ],
  [
    'pdm.lock',
    `[metadata]\nlock_version = "4.4"\n${PACKAGE}url = "https://own.test/a.zip?sig=1"\nfiles = [{ hash = "sha256:${HEX}" }]\n`,
    { source: { kind: 'archive', url: 'https://own.test/a.zip' }, digests: SHA256 },
  ],
  [
    'Pipfile.lock',
    json({
      _meta: { sources: [{ name: 'own', url: REGISTRY.url }] },
      default: { a: { version: '==1', index: 'own', hashes: SHA256 } },
    }),
    { source: REGISTRY, digests: SHA256 },
  ],
  [
    'Cargo.lock',
    `${PACKAGE}source = "sparse+${REGISTRY.url}/"\nchecksum = "${HEX}"\n`,
    { source: REGISTRY, digests: SHA256 },
  ],
  ['Cargo.lock', `${PACKAGE}source = "git+${GIT.url}?tag=v1#${COMMIT}"\n`, { source: GIT }],
  [
    'Gemfile.lock',
    `GIT\n  remote: ${GIT.url}\n  revision: ${COMMIT}\n  specs:\n    a (1.0)\n\nDEPENDENCIES\n`,
    { source: GIT },
  ],
  [
    'Gemfile.lock',
    `GEM\n  remote: https://rubygems.org/\n  specs:\n    a (1.0)\n\nDEPENDENCIES\n\nCHECKSUMS\n  a (1.0) sha256=${HEX}\n`,
    { digests: SHA256 },
  ],
  [
    'composer.lock',
    json({
      packages: [
        { name: 'a/a', type: 'composer-plugin', source: { url: GIT.url, reference: COMMIT } },
      ],
    }),
    { source: GIT, digests: [`commit:${COMMIT}`], install_script: true },
  ],
  [
    'requirements.txt',
    `--index-url https://me:pw@own.test/r\na==1 \\\n  --hash=sha256:${HEX}\n`,
    { source: REGISTRY, digests: SHA256 },
  ],
  ['requirements.txt', `a @ git+https://pw@git.test/a@${COMMIT}\n`, { source: GIT }],
  [
    'packages.lock.json',
    json({ version: 1, dependencies: { net8: { A: { resolved: '1.0', contentHash: BASE64 } } } }),
    { digests: SHA512 },
  ],
])('%s gives what it states of an origin (%#)', async (file, text, expected) => {
  const { packages } = await findPackages(inMemory({ [file]: text }));
  expect(
    packages.map(({ source, digests, install_script }) => ({ source, digests, install_script })),
  ).toEqual([expected]);
});

test.each([
  ['https://registry.yarnpkg.com/a/-/a-1.0.0.tgz', undefined],
  ['https://registry.npmjs.org/other/-/other-1.0.0.tgz', 'archive'],
  ['https://registry.npmjs.org/@other/a/-/a-1.0.0.tgz', 'archive'],
  ['https://registry.npmjs.org/a/-/a-0.1.0.tgz', 'archive'],
  ['https://codeload.github.com/o/a/tar.gz/abc', 'git'],
  ['github:o/a#abc', 'git'],
])('a@1.0.0 from %s has a source of the kind %s', (url, kind) => {
  expect(sourceOf('a', '1.0.0', url)?.kind).toBe(kind);
});

test.each([
  ['https://pw@h.test/@s/a', 'https://h.test/@s/a'],
  ['https://me:p/w@h.test/a', 'https://h.test/a'],
  ['https://me:p@w@h.test/a?key=pw#pw', 'https://h.test/a'],
  ['https://h.test:8080/@s/a', 'https://h.test:8080/@s/a'],
  ['ssh://git@h.test/a', 'ssh://git@h.test/a'],
  ['me:pw@h.test:a', 'h.test:a'],
])('%s is kept as %s', (written, url) => {
  expect([archiveSource(written).url, gitSource(written).url]).toEqual([url, url]);
});

test("a Go module has the digest of its version's files", async () => {
  const sum = `h1:${Buffer.from(HEX, 'hex').toString('base64')}`;
  const other = `h1:${Buffer.alloc(32).toString('base64')}`;
  const { packages, lockfiles } = await findPackages(
    inMemory({
      'go.mod': 'module r\nrequire a.test/a v1.0.0\n',
      'go.sum': `a.test/a v0.9.0 ${other}\na.test/a v1.0.0 ${sum}\na.test/a v1.0.0/go.mod ${other}\n`,
    }),
  );
  expect([packages.map(({ digests }) => digests), lockfiles]).toEqual([[[`h1:${HEX}`]], []]);
});

test('what is no digest is left out', () => {
  expect(digestsOf(['sha512-short', 'sha3:ab', HEX, undefined])).toBeUndefined();
});

test('two tags of one crate are told apart by their sources', async () => {
  const locked = (tag) =>
    `[[package]]\nname = "a"\nversion = "0.${tag}.0"\nsource = "git+${GIT.url}.git?tag=${tag}#${COMMIT}"\n`;
  const { packages } = await findPackages(
    inMemory({
      'Cargo.toml': `[package]\nname = "r"\n[dependencies]\na = { git = "${GIT.url}", tag = "2" }\n[dev-dependencies]\nb = { package = "a", git = "${GIT.url}", tag = "1" }\n`,
      'Cargo.lock': `${locked(1)}${locked(2)}[[package]]\nname = "r"\nversion = "0.0.0"\ndependencies = ["a 0.1.0", "a 0.2.0"]\n`,
    }),
  );
  expect(packages.map(({ version, scope }) => `${version} ${scope}`)).toEqual([
    '0.1.0 dev',
    '0.2.0 runtime',
  ]);
});
