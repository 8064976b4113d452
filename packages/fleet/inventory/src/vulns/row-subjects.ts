// An entry that 0.1.0 wrote has no subjects, so they are made from its rows. The rows are put back in the
// shape of facts, so that the one set of rules for placeholders, tags and Go's versions holds for them too.
import type { AdvisoryStore } from '@codegenie/advisories';
import { subjectsOf, type Policy } from '@codegenie/answers/vulns';
import { purlOf } from '@codegenie/lockfiles';
import type { JsonObject, ProbeOutput } from '@codegenie/probe-contract';
import type { BuiltInFacts, Gap } from '@codegenie/probes/facts';
import { allRows } from '../row-lines';
import type { Row } from '../rows';
import { samplesOf, type Subjects } from './stored-subjects';

type Package = BuiltInFacts['dependencies']['packages'][number];

const NO_POLICY: Policy = { exceptions: [], mirrors: [], scopes: {}, goVersions: {}, warnings: [] };
const PACKAGE = /,"kind":"package","name":"([^"\\]*)","version":[^,]*,"ecosystem":"(\w+)"/;

export const ONLY_ROWS: Gap = {
  kind: 'not_scanned',
  message:
    'reach, exceptions and where packages come from, which an earlier version or a failed probe left out of its entry',
  remedy: 'run "codegenie-fleet gather"',
  hides: ['packages'],
  role: 'main',
  file: '.',
};

/** All but the packages that no advisory mentions, save enough of those to show each ecosystem in use. */
function rowsThatMatter(lines: Buffer, advisories: AdvisoryStore): Row[] {
  const inUse = new Set<string>();
  const kept = String(lines)
    .split('\n')
    .filter((line) => {
      const [, name = '', ecosystem] = PACKAGE.exec(line) ?? [];
      if (ecosystem === undefined) return line !== '';
      if (inUse.has(ecosystem)) return advisories.mentions(ecosystem, name);
      if (line.includes('"role":"main"')) inUse.add(ecosystem);
      return true;
    });
  return [...allRows(Buffer.from(kept.join('\n')))];
}

function outputOf(rawArtifacts: JsonObject): ProbeOutput {
  return { schemaSlice: {}, rawArtifacts, confidence: 'high', warnings: [], errors: [] };
}

/** It is whole, so that no rule can meet a field that is missing. */
function packageOf({ ecosystem, name, version, role, file, line, ...rest }: Row): Package[] {
  if (ecosystem === undefined || file === null || line === null) return [];
  const { range = null, scope = 'unknown', direct = null } = rest;
  const purl = purlOf(ecosystem, name, version);
  const declared = {
    project: '.',
    alias: null,
    range,
    scope: scope === 'unknown' ? 'runtime' : scope,
    file,
    line,
  } as const;
  const row = { purl, ecosystem, name, version, role, scope, direct, file, line };
  return [{ ...row, declared_by: [declared], depends_on: [], native: false, license: null }];
}

function pipelineOf({ name, version, claimed, role, file, line }: Row): JsonObject {
  const uses = `${name}@${version ?? ''}`;
  const claims = claimed === undefined ? [] : [{ uses, version: claimed }];
  const jobs = [{ uses: [uses], claimed_versions: claims, line }];
  return { provider: 'github_actions', role, file, jobs };
}

/** A row does not always say whether it is a `go` line or a `toolchain` line, so each is a minimum. */
function runtimeOf({ name, version, range = '', role, file, line }: Row): JsonObject {
  return { name, version: version ?? range.replace('>=', ''), or_newer: true, role, file, line };
}

export function subjectsInRows(lines: Buffer, advisories: AdvisoryStore): Subjects {
  const rows = rowsThatMatter(lines, advisories);
  const those = (kind: Row['kind'], where: RegExp): Row[] =>
    rows.filter((row) => row.kind === kind && where.test(row.file ?? ''));
  const outputs = {
    dependencies: outputOf({ packages: those('package', /./).flatMap(packageOf) }),
    ci: outputOf({ pipelines: those('action', /(?:^|\/)\.github\//).map(pipelineOf) }),
    build_system: outputOf({ projects: [], runtimes: those('runtime', /go\.mod$/).map(runtimeOf) }),
  };
  const subjects = subjectsOf({ outputs, files: [] }, NO_POLICY);
  return {
    subjects: subjects.map((one) => ({ ...one, reach: 'unknown' })),
    samples: samplesOf(subjects),
    exceptions: [],
    warnings: [],
  };
}
