import { agentBench } from '@codegenie/fleet-testing';
import { writeFiles } from '@codegenie/testing';
import { join } from 'node:path';
import { dispatch } from '../src/agent-work';

export const COMMIT = 'echo fixed > src/price.js; git commit -qam mend';
export const RESOLVED = 'echo "RESOLVED: mended"';

/** One pull request whose checks fail, and `go` to dispatch an agent to it. */
export function failing(defaults = '', pullOptions = {}) {
  const bench = agentBench(defaults);
  bench.api.push('main', {
    'package.json': '{"name":"shop"}',
    'src/cart.js': "import './price.js';",
    'src/price.js': '1\n',
  });
  const pull = bench.api.addPull({
    checks: 'FAILURE',
    files: { 'src/price.js': '2\n' },
    ...pullOptions,
  });
  const path = bench.clone();
  writeFiles(bench.home, { 'task.md': 'Mend {{it}}.' });
  const go = (apply = true, more = {}) =>
    bench.run(
      (session) =>
        dispatch(session, { ...bench.options, prompt: join(bench.home, 'task.md'), ...more }),
      { apply },
    );
  return { ...bench, path, pull, before: pull.head.oid, go };
}
