import { identityDigest } from '@codegenie/hashing';
import { makeFolder, readTree } from '@codegenie/testing';
import fs from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import {
  appendRecord,
  digestsOnDisk,
  markUnaudited,
  openContextFolder,
  pruneRecords,
  PUBLISHING_MARKER,
  rawFileOf,
  verifyAudit,
  YAML_FILE,
  type BlobSource,
  type RunDetails,
} from '../src';

afterEach(() => jest.restoreAllMocks());

const BLOB = 'ab'.repeat(32);
const BLOB_FILE = `blobs/ab/${BLOB}.json`;
const PROBE = {
  name: 'ci',
  version: '1.0.0',
  cache_hit: false,
  wall_clock_ms: 3,
  exit_status: 'ok',
  cache_key: 'sha256:key',
  blob: BLOB,
  blob_sha256: identityDigest('facts'),
} as const;

function journal(runs: number) {
  const folder = openContextFolder(makeFolder());
  let count = 0;
  const publish = (details: Partial<RunDetails> = {}) => {
    count += 1;
    folder.write(YAML_FILE, `run: ${count}\n`);
    folder.write(rawFileOf('ci'), `{"run":${count}}\n`);
    return appendRecord(folder, {
      run_id: `run${count}`,
      cli_version: '1.0.0',
      cli_commit: null,
      tool_versions: { git: '2.40.0' },
      selection: { task: 'gather', only: [], skip: [] },
      plugins: {},
      probes: [PROBE, { ...PROBE, name: 'uncached', blob: null, blob_sha256: null }],
      ...digestsOnDisk(folder),
      ...details,
    });
  };
  const paths = Array.from({ length: runs }, () => publish());
  const faults = async () =>
    (await verifyAudit(folder)).mismatches.map(({ file, problem }) => `${file} ${problem}`);
  return { folder, paths, publish, faults };
}

describe('records', () => {
  test('form a chain that verifies without a write', async () => {
    const { folder, paths } = journal(3);
    const before = readTree(folder.path);
    expect(await verifyAudit(folder)).toMatchObject({
      state: 'recorded',
      mismatches: [],
      records: 3,
      newest: { sequence: 3, previous_sha256: identityDigest(before[paths[1]] ?? '') },
    });
    expect(readTree(folder.path)).toEqual(before);
    expect(paths[0]).toMatch(/^runs\/\d{8}T\d{6}\.\d{3}Z-run1\.json$/);
    expect(before[paths[0]]).not.toContain(`"${os.hostname()}"`);
  });

  test('show a change to any one byte', async () => {
    const { folder, paths, faults } = journal(1);
    const file = join(folder.path, paths[0]);
    const original = fs.readFileSync(file);
    for (const [index, byte] of original.entries()) {
      // A tab for a space leaves the JSON's meaning as it was.
      fs.writeFileSync(
        file,
        Buffer.from(original).fill(byte === 32 ? 9 : byte ^ 1, index, index + 1),
      );
      expect(await faults()).toEqual([`context/${paths[0]} does not match its own digest`]);
    }
  });

  test('show one that was removed from the middle', async () => {
    const { folder, paths, faults } = journal(3);
    folder.remove(paths[1]);
    expect(await faults()).toEqual([expect.stringContaining(`${paths[2]} does not follow`)]);
  });

  test('show that the newest was removed', async () => {
    const { folder, paths, faults } = journal(2);
    folder.remove(paths[1]);
    expect(await faults()).toContainEqual(expect.stringContaining(`${YAML_FILE} has changed`));
  });

  test('show that all were removed', async () => {
    const { folder, faults } = journal(2);
    folder.remove('runs');
    expect(await faults()).toEqual(['context/runs holds no record of this artifact']);
  });

  test('show one that was renamed', async () => {
    const { folder, paths, faults } = journal(2);
    const renamed = paths[0].replace('run1', 'other');
    fs.renameSync(join(folder.path, paths[0]), join(folder.path, renamed));
    expect(await faults()).toEqual([`context/${renamed} has been renamed`]);
  });

  test('show one that was replaced by a valid record of another chain', async () => {
    jest.spyOn(Date, 'now').mockReturnValue(1e12);
    const ours = journal(2);
    const theirs = journal(0);
    const path = theirs.publish({ cli_version: '6.6.6' });
    ours.folder.write(path, theirs.folder.read(path) ?? '');
    expect(await ours.faults()).toEqual([expect.stringContaining('does not follow')]);
  });

  test.each([
    { task: 1, only: [], skip: [] },
    { task: 'gather', only: 'ci', skip: [] },
    { task: 'gather', only: [], skip: [null] },
  ])('are refused with the selection %j, whatever their digest', async (selection) => {
    const { publish, faults } = journal(0);
    const path = publish({ selection: selection as never });
    expect(await faults()).toEqual([`context/${path} does not match its own digest`]);
  });

  test('go on counting after a damaged one, which is reported once', async () => {
    const { folder, paths, publish, faults } = journal(2);
    folder.write(paths[1], '');
    publish();
    expect(await faults()).toEqual([`context/${paths[1]} does not match its own digest`]);
    expect((await verifyAudit(folder)).newest?.sequence).toBe(3);
  });

  test('are pruned oldest first, and the oldest kept anchors the chain', async () => {
    const { folder, paths, publish, faults } = journal(5);
    const bytes = paths
      .slice(0, 3)
      .reduce((sum, path) => sum + (folder.read(path)?.length ?? 0), 0);
    expect(pruneRecords(folder, 2)).toEqual({ removed: 3, bytes });
    expect(folder.list('runs').map((name) => `runs/${name}`)).toEqual(paths.slice(3));
    publish();
    expect(await faults()).toEqual([]);
    expect((await verifyAudit(folder)).newest?.sequence).toBe(6);
  });

  test('stay in order when the clock is set back', async () => {
    const { folder, publish } = journal(1);
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() - 86_400_000);
    publish();
    publish();
    expect(await verifyAudit(folder)).toMatchObject({ mismatches: [], newest: { run_id: 'run3' } });
  });
});

describe('the artifact', () => {
  test('has each changed, missing or added file named', async () => {
    const { folder, faults } = journal(1);
    folder.write(YAML_FILE, 'edited');
    folder.remove('raw/ci.json');
    folder.write('raw/extra.json', '{}');
    expect(await faults()).toEqual([
      expect.stringMatching(/^context\/repo-context.yaml has changed: recorded sha256:/),
      'context/raw/ci.json is missing',
      'context/raw/extra.json is not in the run record',
    ]);
  });

  test('is "interrupted" after a kill, until the next run', async () => {
    const { folder, publish } = journal(1);
    folder.writeAll([
      [PUBLISHING_MARKER, ''],
      ['raw/ci.json', 'half of a run'],
    ]);
    expect(await verifyAudit(folder)).toMatchObject({ state: 'interrupted', mismatches: [] });
    publish();
    expect(await verifyAudit(folder)).toMatchObject({ state: 'recorded', mismatches: [] });
  });

  test('is "unaudited" after a run without a record, until the next with one', async () => {
    const { folder, publish } = journal(1);
    folder.writeAll([
      [PUBLISHING_MARKER, ''],
      [YAML_FILE, 'newer'],
    ]);
    markUnaudited(folder);
    expect(await verifyAudit(folder)).toMatchObject({ state: 'unaudited', mismatches: [] });
    publish();
    expect(await verifyAudit(folder)).toMatchObject({ state: 'recorded', mismatches: [] });
  });

  test('is not judged while a run holds the lock', async () => {
    const { folder, publish } = journal(1);
    let pending: ReturnType<typeof verifyAudit> | undefined;
    await folder.withLock(() => {
      folder.write(YAML_FILE, 'half of a run');
      pending = verifyAudit(folder);
      publish();
    });
    expect(await pending).toMatchObject({ mismatches: [], records: 2 });
  });
});

test.each([
  { when: 'intact', text: 'facts', damaged: [], missing: 0, named: [] },
  { when: 'missing', text: undefined, damaged: [], missing: 1, named: [] },
  { when: 'unlike its record', text: 'lies', damaged: [], missing: 0, named: [BLOB_FILE] },
  {
    when: 'also unlike its name',
    text: 'lies',
    damaged: [BLOB_FILE],
    missing: 0,
    named: [BLOB_FILE],
  },
])('a blob that is $when', async ({ text, damaged, missing, named }) => {
  const cache: BlobSource = {
    readBlobBytes: () => (text === undefined ? undefined : Buffer.from(text)),
    findDamagedBlobs: () => ({ checked: 1, damaged }),
  };
  const report = await verifyAudit(journal(2).folder, cache);
  expect(report.blobsMissing).toBe(missing);
  expect(report.mismatches.map(({ file }) => file)).toEqual(named.map((name) => `cache/${name}`));
});
