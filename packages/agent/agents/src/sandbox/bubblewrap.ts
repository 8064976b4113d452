import { CodegenieError, err, messageOf, ok, type Result } from '@codegenie/errors';
import type { Programs } from '@codegenie/exec-allowlist';
import type { SandboxMode } from '../settings';
import { mountsFor, type View } from './view';

export interface Sandbox {
  /** The command line that runs `argv` inside. */
  wrap(view: View, argv: readonly string[]): string[];
}

function isolationFor(mode: SandboxMode): string[] {
  const spaces = [
    'user',
    'pid',
    'ipc',
    'uts',
    'cgroup-try',
    ...(mode === 'fs+no-net' ? ['net'] : []),
  ];
  return ['--die-with-parent', '--cap-drop', 'ALL', ...spaces.map((name) => `--unshare-${name}`)];
}

/** bubblewrap dies of a SIGTERM and takes the program with it. Made deaf to one, it leaves the program time to end. */
async function gracefulWrapper(
  programs: Programs,
): Promise<{ outside: string[]; inside: string[] }> {
  const result = await programs.run('env', ['--ignore-signal=TERM', 'true']).catch(() => undefined);
  return result?.exitCode === 0
    ? {
        outside: ['env', '--ignore-signal=TERM'],
        inside: [programs.locate('env'), '--default-signal=TERM'],
      }
    : { outside: [], inside: [] };
}

/** Tries it for real, since a kernel or a container may forbid what bubblewrap needs. The problem is a reason. */
export async function openSandbox(
  programs: Programs,
  mode: SandboxMode,
  platform: string = process.platform,
): Promise<Result<Sandbox, string>> {
  if (platform !== 'linux') return err('it is for Linux only');
  try {
    const tried = await programs.run('bwrap', [
      ...isolationFor(mode),
      '--ro-bind',
      '/',
      '/',
      '--proc',
      '/proc',
      '--',
      'true',
    ]);
    if (tried.exitCode !== 0) return err(tried.stderr.trim().split('\n')[0] ?? '');
  } catch (error) {
    return err(
      error instanceof CodegenieError ? `${error.message}; ${error.hint}` : messageOf(error),
    );
  }
  const { outside, inside } = await gracefulWrapper(programs);
  const bwrap = outside.length > 0 ? programs.locate('bwrap') : 'bwrap';
  return ok({
    wrap: (view, argv) => [
      ...outside,
      bwrap,
      ...isolationFor(mode),
      ...mountsFor(view),
      '--setenv',
      'TMPDIR',
      '/tmp',
      '--',
      ...inside,
      ...argv,
    ],
  });
}
