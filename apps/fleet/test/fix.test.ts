import { importAdvisories } from '@codegenie/advisories/import';
import { makeFolder, osvFiles, osvRecord } from '@codegenie/testing';
import { makeHosted } from './hosted';
import { manifest } from './sandbox';

const like = (part: string) => expect.stringContaining(part);

test('fix plans from its flags, and refuses those that make no sense', async () => {
  const { fleet, api, changes } = await makeHosted();
  const store = makeFolder();
  const record = osvRecord('TEST-1', 'leaf', { fixed: '1.0.1', rating: 'LOW' });
  await importAdvisories([makeFolder(osvFiles(record))], store);
  api.push('main', manifest({ leaf: '1.0.0' }));
  await fleet('gather');
  const fix = (...args: string[]) => fleet('fix', '--advisories', store, ...args);
  expect(await fix('TEST-1', '--per-package', '--verify', 'a && b')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^would open +acme\/api codegenie\/fix-test-1--leaf .*TEST-1/),
  });
  expect(await fix('--package', 'laef', '--min-severity', 'LOW')).toMatchObject({
    stdout: 'nothing to do\n',
    stderr: like('no such finding is in a package called laef'),
  });
  expect(await fix('TEST-1', '--upgrade', 'leaf@1.0.1')).toMatchObject({
    status: 1,
    stderr: like('does not go with'),
  });
  expect(await fix('--verify', ' ')).toMatchObject({ status: 1, stderr: like('verify') });
  expect(changes()).toEqual([]);
});
