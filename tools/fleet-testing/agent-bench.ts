import { openPrograms } from '@codegenie/exec-allowlist';
import { writeFiles } from '@codegenie/testing';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeBench } from './bench';

/** A bench whose default agent is a shell script, which finds its prompt in `~/prompt`. */
export function agentBench(defaults = '') {
  const bench = makeBench();
  const { home } = bench;
  bench.setPolicy(
    `default_agent: scripted\nagents:\n  scripted: { command: [sh, ${home}/agent.sh] }\ndefaults: { ${defaults} }`,
  );
  const env = { PATH: process.env.PATH, HOME: home };
  const root = join(home, '.cache/codegenie/worktrees');
  const options = { env, programsWith: (program, hint) => openPrograms({ [program]: hint }, env) };
  const started: string[] = [];
  function pressTwice() {
    process.emit('SIGINT');
    process.emit('SIGINT');
  }
  return {
    ...bench,
    options,
    /** From now on Ctrl-C is pressed twice just after a program ends. It gives a list of those that start. */
    interruptAfterProgram() {
      const { programsWith } = options;
      options.programsWith = (program, hint) => ({
        ...programsWith(program, hint),
        start(...args) {
          const child = programsWith(program, hint).start(...args);
          started.push(program);
          void child.ended.then(() => setImmediate(pressTwice));
          return child;
        },
      });
      return started;
    },
    script: (text: string) => writeFiles(home, { 'agent.sh': `cat > ~/prompt\n${text}` }),
    prompt: () => readFileSync(join(home, 'prompt'), 'utf8'),
    kept: () => (existsSync(root) ? readdirSync(root).map((name) => join(root, name)) : []),
  };
}
