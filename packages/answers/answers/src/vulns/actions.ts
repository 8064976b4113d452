import { ACTIONS } from '@codegenie/advisories';
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import type { Subject } from './subject';

const USES = /^([\w.-]+\/[\w.-]+)(?:\/[^@]*)?@(.+)$/;

/** A tag such as `v4` moves with each release, so it is a range. A commit or a branch may be anything. */
function heldAt(ref: string): Pick<Subject, 'version' | 'range'> {
  if (/^v?\d+\.\d+\.\d+/.test(ref)) return { version: ref };
  return { version: null, range: /^v?\d{1,4}(?:\.\d+)?$/.test(ref) ? `${ref}.x` : null };
}

/** Each is cited at its job. A commit goes by the version in the comment beside it, if there is one. */
export function actionSubjects(knowledge: Knowledge): Subject[] {
  const { pipelines } = factsOf(knowledge, 'ci');
  return pipelines
    .filter(({ provider }) => provider === 'github_actions')
    .flatMap(({ jobs, role, file }) =>
      jobs.flatMap(({ uses, claimed_versions: claims, line }) =>
        uses.flatMap((used): Subject[] => {
          const [, name, ref = ''] = USES.exec(used) ?? [];
          if (name === undefined || name.startsWith('.')) return [];
          const held = heldAt(claims?.find((claim) => claim.uses === used)?.version ?? ref);
          return [
            { ecosystem: ACTIONS, name, ...held, role, scope: 'dev', direct: true, file, line },
          ];
        }),
      ),
    );
}
