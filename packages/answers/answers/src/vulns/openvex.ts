// OpenVEX 0.2.0. Only a person's decision is written as `not_affected`, never our reading of the reach.
import { ACTIONS } from '@codegenie/advisories';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { purlOf } from '@codegenie/lockfiles';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { groupedBy, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import type { VulnsAnswer } from './answer';
import { DOUBTS } from './describe';
import type { Finding } from './finding';

function purlFor({ package: { ecosystem, name, version } }: Finding): string {
  if (ecosystem !== ACTIONS) return purlOf(ecosystemOf(ecosystem).id, name, version);
  return `pkg:github/${name.toLowerCase()}${version === null ? '' : `@${encodeURIComponent(version)}`}`;
}

function statusOf({ match, kind, fixed_in: fix, exception, package: { name } }: Finding): object {
  if (exception?.justification !== undefined) {
    const { justification, reason } = exception;
    return { status: 'not_affected', justification, impact_statement: reason };
  }
  const notes = exception && `Ignored: ${exception.reason ?? 'no reason is given'}`;
  if (match !== 'affected' && match !== 'whole_range')
    return { status: 'under_investigation', status_notes: notes ?? `Possible: ${DOUBTS[match]}` };
  const remedy = fix === null ? 'No fix is known' : `Upgrade ${name} to ${fix} or later`;
  const action = kind === 'malware' ? `Remove ${name}` : remedy;
  return { status: 'affected', action_statement: action, status_notes: notes };
}

interface Options {
  readonly toolVersion?: string;
  /** By default, the date of the newest advisories, so that the same inputs give the same bytes. */
  readonly time?: Date;
}

export function openVexOf(answer: VulnsAnswer, { toolVersion, time }: Options): object {
  const product = purlOf('generic', answer.project.name ?? 'repository', null);
  // Where one lock ignores a finding and another does not, the product is still affected.
  const all = [...answer.findings, ...answer.possible, ...answer.ignored];
  const distinct = groupedBy(all, (one) => `${one.id}\0${purlFor(one)}`);
  const statements = sortedBy(distinct, ([key]) => [key]).map(([, [finding]]) => ({
    vulnerability: {
      name: finding.id,
      description: finding.summary ?? undefined,
      aliases: finding.aliases,
    },
    products: [{ '@id': product, subcomponents: [{ '@id': purlFor(finding) }] }],
    ...statusOf(finding),
  }));
  const newest = sortedOnce(answer.checked.flatMap(({ as_of: asOf }) => asOf ?? [])).at(-1);
  return {
    '@context': 'https://openvex.dev/ns/v0.2.0',
    '@id': `urn:codegenie:vex:${bareHex(identityDigest(JSON.stringify(statements)))}`,
    author: 'codegenie',
    timestamp: (time ?? new Date(newest ?? 0)).toISOString(),
    version: 1,
    tooling: ['codegenie', toolVersion].filter(Boolean).join(' '),
    statements,
  };
}
