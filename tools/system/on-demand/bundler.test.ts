import { makeFolder, makeRepository, readTree } from '@codegenie/testing';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  commit,
  EARLIER,
  FIXED,
  fixAll,
  LATER,
  plan,
  run,
  useServers,
  versionsIn,
  type Release,
} from '../fixing';

jest.setTimeout(120_000);

const { serve, userWith } = useServers();

function indexFiles(releases: Release[]) {
  const files: Record<string, string> = { versions: 'created_at: 2020-01-01T00:00:00Z\n---\n' };
  for (const name of new Set(releases.map((one) => one.name))) {
    const own = releases.filter((one) => one.name === name);
    const lines = own.map(({ version, needs }) => {
      const required = Object.entries(needs).map(
        ([other, range]) => `${other}:${range.replace('=', '= ')}`,
      );
      return `${version} ${required.join()}|checksum:${'0'.repeat(64)}\n`;
    });
    files[`info/${name}`] = `---\n${lines.join('')}`;
    const digest = createHash('md5').update(files[`info/${name}`]).digest('hex');
    files.versions += `${name} ${own.map(({ version }) => version).join()} ${digest}\n`;
  }
  return files;
}

test("moves only what has to move, through the user's mirror, and keeps the Gemfile in the sandbox", async () => {
  const server = await serve();
  server.put(indexFiles(EARLIER));
  const traps = makeFolder();
  const env = await userWith(
    { '.bundle/config': `---\nBUNDLE_MIRROR__ALL: "${server.url}"\n` },
    { TOKEN: 'secret' },
  );
  const gems =
    "source 'https://gems.test'\n\ngem 'exact', '1.0.0' # as tested\ngem 'one'\ngem 'parent', '~> 1.0'\n";
  const root = makeRepository({ Gemfile: gems });
  await run(root, env, 'bundle lock --add-platform ruby');
  const lock = readFileSync(join(root, 'Gemfile.lock'), 'utf8')
    .replace(/PLATFORMS\n[^]*?\n\n/, 'PLATFORMS\n  ruby\n\n')
    .replace(/(BUNDLED WITH\n +).*/, '$12.1.4');
  const trap = `raise 'saw a token' if ENV['TOKEN']\nFile.write('${traps}/ran', '') rescue nil\n`;
  commit(root, {
    Gemfile: gems + trap,
    'Gemfile.lock': lock,
    '.bundle/config': '---\nBUNDLE_GEMFILE: "other"\n',
  });
  server.put(indexFiles([...EARLIER, ...LATER]));

  const { fixes, notes } = await fixAll(root, { env });
  const after = readTree(root);
  expect(await versionsIn(root, 'Gemfile.lock')).toEqual(FIXED);
  expect(after.Gemfile).toBe(gems.replace('1.0.0', '1.0.1') + trap);
  const endOf = (text: string) => text.slice(text.indexOf('PLATFORMS'));
  expect(endOf(after['Gemfile.lock'])).toBe(endOf(lock).replace('1.0.0', '1.0.1'));
  expect(fixes[0].checks).toContain('"bundle lock" passes');
  expect(notes).toEqual([]);
  expect(readTree(traps)).toEqual({});
  expect((await plan(root, { env })).changes).toEqual([]);
});
