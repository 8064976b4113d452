import { ok } from '@codegenie/errors';
import { identityDigest } from '@codegenie/hashing';
import {
  leadingRows,
  type FileReader,
  type Findings,
  type ProbeContext,
  type ProbeFiles,
  type RepoSnapshot,
} from '@codegenie/probe-contract';
import { depthOf, groupedBy, mainOf, sortedBy } from '@codegenie/probe-kit';
import { factsFrom } from '../upstream';
import { assemblyGaps, autoImportGaps, formatGaps, jarGaps, languageGaps } from './by-name';
import { deploymentGaps } from './deployed';
import type { Facts, Gap, Summary } from './facts';
import { imageInstallGaps } from './image-installs';
import { listingGaps } from './not-scanned';
import { rivalLockGaps } from './rival-locks';
import { setAsideGaps } from './set-aside';
import { sharedPipelineGaps } from './shared-pipelines';
import { inheritedGaps, oldGoModuleGaps, packageGaps, staleLockGaps } from './unlocked';
import { runtimeGaps } from './unpinned-runtimes';
import { testGaps } from './unread-tests';
import { warningGaps } from './unreadable';

export { schema, summarySchema } from './facts';

const SUMMARY_ROWS = 10;

const digests: FileReader<string> = {
  id: 'digest',
  parse: (bytes) => ok(identityDigest(bytes).slice(-16)),
};

async function withDigest(gap: Gap, files: ProbeFiles): Promise<Gap> {
  if (gap.role === 'fixture' || !(await files.follow(gap.file))) return gap;
  const digest = await files.parse(gap.file, digests);
  return digest.ok ? { ...gap, digest: digest.value } : gap;
}

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Findings<Facts>> {
  const { files, upstream } = ctx;
  const roleOf = (path: string): Gap['role'] => files.roleOf(path);
  const ci = factsFrom(upstream, 'ci');
  const containers = factsFrom(upstream, 'containers');
  const dependencies = factsFrom(upstream, 'dependencies');
  const { projects = [], runtimes = [] } = factsFrom(upstream, 'build_system') ?? {};
  const outputs = Object.entries(upstream).map(([name, result]) => [name, result?.output] as const);
  const found = [
    ...languageGaps(files),
    ...autoImportGaps(files),
    ...listingGaps(files),
    ...packageGaps(dependencies, projects, roleOf),
    ...inheritedGaps(dependencies, projects),
    ...staleLockGaps(dependencies),
    ...testGaps(files, dependencies),
  ];
  const inOneFile = [
    ...runtimeGaps(ci, runtimes),
    ...sharedPipelineGaps(ci),
    ...(await rivalLockGaps(files, ci, upstream.dependencies?.output.warnings)),
    ...deploymentGaps(factsFrom(upstream, 'deployment')),
    ...imageInstallGaps(containers),
    ...oldGoModuleGaps(dependencies, runtimes),
    ...setAsideGaps(projects, containers?.services ?? [], ctx.config.roles),
    ...jarGaps(files),
    ...assemblyGaps(files, projects),
    ...formatGaps(files),
    ...warningGaps(Object.fromEntries(outputs), roleOf),
  ];
  for (const gap of inOneFile) found.push(await withDigest(gap, files));
  return { gaps: sortedBy(found, ({ file, message }) => [depthOf(file), file, message]) };
}

export function summarize({ gaps }: Facts): Summary {
  const alike = groupedBy(mainOf(gaps), ({ message }) => message);
  const rows = Array.from(alike.values(), (same) => {
    const files = same.reduce((sum, gap) => sum + (gap.files ?? 1), 0);
    return { message: same[0].message, file: same[0].file, ...(files > 1 && { files }) };
  });
  return leadingRows('gaps', rows, SUMMARY_ROWS);
}
