// Of two locks in a folder, one is read. The other is mostly a stray, and hides packages only if CI installs from it.
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import type { Facts as Ci } from '../ci/facts';
import type { Gap } from './facts';
import { ecosystemsOfFile } from './unreadable';

const INSTALLS = Object.entries({
  'package-lock.json': /\bnpm (?:ci\b|i(?:nstall)?(?: (?!-g\b|--global)-\S+){0,9} *(?:$|&&|;))/m,
  'yarn.lock': /\byarn(?: install\b| --| *$)/m,
  'pnpm-lock.yaml': /\bpnpm i(?:nstall)?\b/,
  'bun.lock': /\bbun (?:ci|install)\b/,
  'uv.lock': /\buv sync\b/,
  'poetry.lock': /\bpoetry (?:install|sync)\b/,
  'pdm.lock': /\bpdm (?:install|sync)\b/,
  'Pipfile.lock': /\bpipenv (?:install|sync)\b/,
});

function commandsIn(folder: string, ci: Ci | undefined): string[] {
  return (ci?.pipelines ?? [])
    .flatMap(({ jobs }) => jobs)
    .flatMap(({ commands, run_in: places }) =>
      commands.filter((_, at) => posix.join(places?.[at] ?? '.', '.') === folder),
    );
}

/** `warnings` are those of `dependencies`, which cite the lock that was read. */
export async function rivalLockGaps(
  files: ProbeFiles,
  ci: Ci | undefined,
  warnings: readonly Diagnostic[] = [],
): Promise<Gap[]> {
  const gaps: Gap[] = [];
  for (const { file: read = '' } of warnings.filter(({ code }) => code === 'RIVAL_LOCKS')) {
    const folder = posix.dirname(read);
    const commands = commandsIn(folder, ci);
    const ecosystems = ecosystemsOfFile(read);
    for (const [name, install] of INSTALLS) {
      const file = posix.join(folder, name);
      const isRival = file !== read && ecosystemsOfFile(file).some((id) => ecosystems.includes(id));
      if (!isRival || !commands.some((one) => install.test(one)) || !(await files.follow(file)))
        continue;
      gaps.push({
        kind: 'unread_format',
        message: 'the packages in a lock that CI installs from, since the one beside it was read',
        remedy: 'delete the lock that is not in use',
        hides: ['packages'],
        ecosystems,
        role: files.roleOf(file),
        file,
      });
    }
  }
  return gaps;
}
