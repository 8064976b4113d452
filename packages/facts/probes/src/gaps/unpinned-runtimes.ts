import type { RuntimeRow } from '../build-system/facts';
import type { Facts as Ci } from '../ci/facts';
import type { Gap } from './facts';

/** A step that names a file such as .nvmrc gets the version that `build_system` read there. */
const VERSION_FILE = /^[\w./-]+$/;

/** By runtime: the files that its set-up action reads when it is given no version. */
const READ_BY_DEFAULT: Readonly<Record<string, readonly string[] | undefined>> = {
  dotnet: ['global.json'],
  python: ['.python-version'],
  ruby: ['.ruby-version', '.tool-versions', 'mise.toml'],
};

export function runtimeGaps(ci: Ci | undefined, runtimes: readonly RuntimeRow[]): Gap[] {
  const hasDefault = (runtime: string): boolean =>
    runtimes.some(({ name, file }) => name === runtime && READ_BY_DEFAULT[name]?.includes(file));
  return (ci?.pipelines ?? []).flatMap(({ file, role, jobs }): Gap[] => {
    const job = jobs.find(({ unresolved_runtimes: unresolved = [] }) =>
      unresolved.some(({ name, written }) =>
        written === '' ? !hasDefault(name) : !VERSION_FILE.test(written),
      ),
    );
    if (!job) return [];
    return [
      {
        kind: 'outside_version',
        message: 'a runtime version that a CI job takes from a variable or its runner',
        remedy: "read it in the job's log",
        hides: ['runtimes'],
        role,
        file,
        line: job.line,
      },
    ];
  });
}
