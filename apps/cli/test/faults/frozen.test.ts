import { makeRepository, readTree } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { APP, codegenie, YAML } from '../binary/codegenie';

// Folders that earlier versions wrote, kept by `tools/freeze.mjs`. They are never written anew.
const FROZEN = join(APP, '../../fixtures/frozen');

function thaw(version: string) {
  const root = makeRepository(readTree(join(FROZEN, version, 'repo')));
  const folder = join(root, '.codegenie');
  fs.cpSync(join(FROZEN, version, 'codegenie'), folder, { recursive: true });
  for (const name of Object.keys(readTree(folder)).filter((name) => name.endsWith('_gitignore')))
    fs.renameSync(join(folder, name), join(folder, name.replace('_gitignore', '.gitignore')));
  return root;
}

async function verify(root: string, ...flags: string[]) {
  const { status, stdout } = await codegenie(['audit', 'verify', root, '--json', ...flags]);
  return { status, ...JSON.parse(stdout) };
}

describe.each(fs.readdirSync(FROZEN))('the folder that %s wrote', (version) => {
  const intact = { status: 0, ok: true, state: 'recorded', mismatches: [] };

  test('verifies, takes another gather onto its chain, and verifies again', async () => {
    const root = thaw(version);
    const runs = join(root, '.codegenie/context/runs');
    const chain = readTree(runs);
    const blobs = Object.keys(readTree(join(root, '.codegenie/cache/blobs'))).length;
    expect(await verify(root)).toMatchObject({
      ...intact,
      records: 3,
      blobs_checked: blobs,
      blobs_missing: 0,
    });
    const { status, stderr } = await codegenie(['gather', root]);
    expect([status, stderr.match(/.*"level":"(warn|error)".*/g)]).toEqual([0, null]);
    expect(readTree(runs)).toMatchObject(chain);
    expect(await verify(root, '--replay')).toMatchObject({ ...intact, records: 4, replayed: true });
    // git keeps no modes, so the gather had to put them back.
    const modes = Object.keys(chain).map((name) => fs.statSync(join(runs, name)).mode & 0o777);
    expect(modes).toEqual([0o600, 0o600, 0o600]);
    expect((await codegenie(['cache', 'gc', root])).status).toBe(0);
    expect(await verify(root)).toMatchObject({ ...intact, records: 4 });
  });

  test('still shows a change', async () => {
    const root = thaw(version);
    fs.appendFileSync(join(root, YAML), '\n');
    const report = await verify(root);
    expect(report).toMatchObject({
      ok: false,
      mismatches: [{ file: 'context/repo-context.yaml' }],
    });
    expect(report.status).not.toBe(0);
  });
});
