import type { Facts as Ci } from '../ci/facts';
import type { Gap } from './facts';

export function sharedPipelineGaps(ci: Ci | undefined): Gap[] {
  return (ci?.pipelines ?? []).flatMap(({ outside_include: at, role }): Gap | [] =>
    at
      ? {
          kind: 'unread_format',
          message: 'the jobs that a pipeline includes from outside the repository',
          remedy: "read the full configuration in GitLab's pipeline editor",
          hides: ['ci', 'runtimes', 'images'],
          role,
          ...at,
        }
      : [],
  );
}
