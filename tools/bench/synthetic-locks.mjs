// Lockfiles of any size, in the layout that each tool writes. Every package needs the next three.
const HASH = 'a1b2c3d4'.repeat(8);
const INTEGRITY = `sha512-${'Ab3d'.repeat(21)}Ab==`;

const lines = (items, render, separator = '') => items.map(render).join(separator);
const json = (value) => JSON.stringify(value, null, 2);
const ranges = (needs) => Object.fromEntries(needs.map((name) => [name, '^1.0.0']));
const tarball = (name) => `https://packages.example.test/${name}/-/${name}-1.0.0.tgz`;

const FORMATS = {
  'package-lock.json': (all) =>
    json({
      lockfileVersion: 3,
      packages: Object.fromEntries(
        all.map(({ name, needs }) => [
          `node_modules/${name}`,
          {
            version: '1.0.0',
            resolved: tarball(name),
            integrity: INTEGRITY,
            license: 'MIT',
            dependencies: ranges(needs),
          },
        ]),
      ),
    }),
  'pnpm-lock.yaml': (all) =>
    "lockfileVersion: '9.0'\n\nimporters:\n\n  .: {}\n\npackages:\n" +
    lines(
      all,
      ({ name }) =>
        `\n  ${name}@1.0.0:\n    resolution: {integrity: ${INTEGRITY}}\n    engines: {node: '>=18'}\n`,
    ) +
    '\nsnapshots:\n' +
    lines(
      all,
      ({ name, needs }) =>
        `\n  ${name}@1.0.0:\n    dependencies:\n${lines(needs, (need) => `      ${need}: 1.0.0\n`)}`,
    ),
  'classic/yarn.lock': (all) =>
    '# yarn lockfile v1\n\n' +
    lines(
      all,
      ({ name, needs }) =>
        `\n${name}@^1.0.0:\n  version "1.0.0"\n  resolved "${tarball(name)}"\n  integrity ${INTEGRITY}\n  dependencies:\n${lines(needs, (need) => `    ${need} "^1.0.0"\n`)}`,
    ),
  'berry/yarn.lock': (all) =>
    '__metadata:\n  version: 8\n\n"root@workspace:.":\n  version: 0.0.0-use.local\n  resolution: "root@workspace:."\n  languageName: unknown\n  linkType: soft\n' +
    lines(
      all,
      ({ name, needs }) =>
        `\n"${name}@npm:^1.0.0":\n  version: 1.0.0\n  resolution: "${name}@npm:1.0.0"\n  dependencies:\n${lines(needs, (need) => `    ${need}: "npm:^1.0.0"\n`)}  checksum: 10c0/${HASH}${HASH}\n  languageName: node\n  linkType: hard\n`,
    ),
  'bun.lock': (all) =>
    `{\n  "lockfileVersion": 1,\n  "workspaces": { "": {}, },\n  "packages": {\n${lines(all, ({ name, needs }) => `    "${name}": ["${name}@1.0.0", "", { "dependencies": ${JSON.stringify(ranges(needs))} }, "${INTEGRITY}"],\n\n`)}  }\n}\n`,
  'poetry.lock': (all) =>
    lines(
      all,
      ({ name, needs }) =>
        `[[package]]\nname = "${name}"\nversion = "1.0.0"\noptional = false\nfiles = [\n${lines(needs, (tag) => `    {file = "${name}-1.0.0-${tag}.whl", hash = "sha256:${HASH}"},\n`)}]\n\n[package.dependencies]\n${lines(needs, (need) => `${need} = ">=1"\n`)}\n`,
    ) + '[metadata]\nlock-version = "2.0"\n',
  'uv.lock': (all) =>
    'version = 1\n' +
    lines(
      all,
      ({ name, needs }) =>
        `\n[[package]]\nname = "${name}"\nversion = "1.0.0"\nsource = { registry = "https://packages.example.test" }\ndependencies = [\n${lines(needs, (need) => `    { name = "${need}" },\n`)}]\nwheels = [\n${lines(needs, () => `    { url = "${tarball(name)}", hash = "sha256:${HASH}", size = 1000 },\n`)}]\n`,
    ),
  'Cargo.lock': (all) =>
    'version = 4\n' +
    lines(
      all,
      ({ name, needs }) =>
        `\n[[package]]\nname = "${name}"\nversion = "1.0.0"\nsource = "registry+https://packages.example.test/crates-index"\nchecksum = "${HASH}"\ndependencies = [\n${lines(needs, (need) => ` "${need}",\n`)}]\n`,
    ),
  'composer.lock': (all) =>
    json({
      packages: all.map(({ name, needs }) => ({
        name: `a/${name}`,
        version: '1.0.0',
        dist: { url: tarball(name), reference: HASH },
        require: ranges(needs.map((need) => `a/${need}`)),
        license: ['MIT'],
      })),
      'packages-dev': [],
    }),
};

function graphOf(packages) {
  const nameOf = (index) => `package-${String(index % packages).padStart(6, '0')}`;
  return Array.from({ length: packages }, (_, index) => ({
    name: nameOf(index),
    needs: [1, 2, 3].map((step) => nameOf(index + step)),
  }));
}

export const LOCK_NAMES = Object.keys(FORMATS);

export function syntheticLock(name, bytes) {
  const packages = Math.round((bytes * 100) / FORMATS[name](graphOf(100)).length);
  return { packages, text: FORMATS[name](graphOf(packages)) };
}
