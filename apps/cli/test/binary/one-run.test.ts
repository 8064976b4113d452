// The rule that docs/artifact.md gives to readers, tried against a kill at each step of publishing.
import { makeRepository, readTree, writeFiles } from '@codegenie/testing';
import { join } from 'node:path';
import { codegenie } from './codegenie';

const filesOf = (run: string) => ({ 'README.md': `# ${run}\n`, CODEOWNERS: `* @${run}\n` });

const killBefore = (step: number) => `const fs = require('node:fs'), rename = fs.renameSync;
  let steps = 0;
  fs.renameSync = (from, to) => {
    if (/context\\/(raw|repo|runs|.publishing)/.test(to) && steps++ === ${step}) process.kill(process.pid, 'SIGKILL');
    rename(from, to);
  };`;

test('without .publishing, the files in context/ are those of one run', async () => {
  const root = makeRepository(filesOf('earlier'));
  const argv = ['gather', root, '--probe', 'docs,ownership'];
  const seen = new Set<string>();
  for (let step = 0, status = null; status === null; step += 1) {
    writeFiles(root, filesOf('earlier'));
    await codegenie(argv);
    expect(readTree(join(root, '.codegenie/context'))).not.toHaveProperty(['.publishing']);
    writeFiles(root, filesOf('later'));
    ({ status } = await codegenie(argv, { preload: killBefore(step) }));
    const context = readTree(join(root, '.codegenie/context'));
    const files = ['raw/docs.json', 'raw/ownership.json', 'repo-context.yaml'];
    const runs = new Set(files.map((name) => /earlier|later/.exec(context[name])?.[0]));
    const state = runs.size > 1 ? 'mixed' : [...runs].join();
    seen.add('.publishing' in context ? `${state}, marked` : state);
  }
  expect(seen).toContain('mixed, marked');
  expect([...seen].filter((state) => !state.endsWith('marked'))).toEqual(['earlier', 'later']);
}, 60_000);
