import { openPrograms } from '@codegenie/exec-allowlist';
import { writeFiles } from '@codegenie/testing';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeBench } from './bench';

/** A bench whose default agent is a shell script, which finds its prompt in `~/prompt`. */
export function crewBench(defaults = '') {
  const bench = makeBench();
  const { home } = bench;
  bench.setPolicy(
    `default_agent: scripted\nagents:\n  scripted: { command: [sh, ${home}/agent.sh] }\ndefaults: { ${defaults} }`,
  );
  const [env, root] = [
    { PATH: process.env.PATH, HOME: home },
    join(home, '.cache/codegenie/worktrees'),
  ];
  return {
    ...bench,
    options: { env, programsWith: (program, hint) => openPrograms({ [program]: hint }, env) },
    script: (text: string) => writeFiles(home, { 'agent.sh': `cat > ~/prompt\n${text}` }),
    prompt: () => readFileSync(join(home, 'prompt'), 'utf8'),
    kept: () => (existsSync(root) ? readdirSync(root).map((name) => join(root, name)) : []),
  };
}
