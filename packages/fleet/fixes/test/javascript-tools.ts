// Stand-ins for the package managers, which record what they are given. The real ones are run by
// `tools/system/fix-javascript.test.ts`.
import { makeFolder, readTree } from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';

export interface Call {
  args: string;
  env: string;
  /** The copy, under `repository/`, and the tool's home, under `home/`. */
  files: Record<string, string>;
}

/** `script` is shell, and runs in the project's folder after the call is recorded. */
export function fakeTool(program: string, version: string, script = '') {
  const log = makeFolder();
  const bin = makeFolder({
    [program]: `#!/bin/sh
[ "$1" = --version ] && echo ${version} && exit
call=${log}/$(ls ${log} | wc -l)
cp -R "$HOME/.." "$call"; echo "$*" >"$call/args"; env >"$call/env"
${script}
`,
  });
  chmodSync(join(bin, program), 0o755);
  function calls(): Call[] {
    const found: Call[] = [];
    for (const [path, text] of Object.entries(readTree(log))) {
      const [index, ...rest] = path.split('/');
      const call = (found[Number(index)] ??= { args: '', env: '', files: {} });
      if (rest[0] === 'args' || rest[0] === 'env') call[rest[0]] = text.trim();
      else call.files[rest.join('/')] = text;
    }
    return found;
  }
  return { PATH: `${bin}:${process.env.PATH}`, calls };
}
