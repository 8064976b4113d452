import type { BuiltInFacts } from '@codegenie/probes/facts';
import type { Row } from './row';

/** What stands between the name and the ref, where that is not `@`. */
const SEPARATORS: Partial<Record<string, string>> = { buildkite: '#', bitbucket: ':' };

function split(used: string, provider: string): Pick<Row, 'name' | 'version'> {
  const at = used.lastIndexOf(SEPARATORS[provider] ?? '@');
  return at > 0
    ? { name: used.slice(0, at), version: used.slice(at + 1) }
    : { name: used, version: null };
}

/** Actions and called workflows, and the other providers' orbs, tasks, pipes and plugins. */
export function actionRows({ ci }: Partial<BuiltInFacts>): Row[] {
  return (ci?.pipelines ?? []).flatMap(({ provider, jobs, role, file }) =>
    jobs.flatMap(({ uses, claimed_versions: claims, line }) =>
      uses
        .filter((used) => !used.startsWith('docker://'))
        .map((used): Row => {
          const claimed = claims?.find((claim) => claim.uses === used)?.version;
          return {
            kind: 'action',
            ...split(used, provider),
            ...(claimed && { claimed }),
            role,
            file,
            line,
          };
        }),
    ),
  );
}
