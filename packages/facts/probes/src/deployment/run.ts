import type { Diagnostic, Findings, ProbeContext, RepoSnapshot } from '@codegenie/probe-contract';
import { readEach, sortedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { Facts } from './facts';
import { chartOfTemplate, findCharts } from './helm';
import { CHARTS, KUSTOMIZATIONS, YAML_FILES } from './inputs';
import { kubernetes } from './kubernetes';
import { jsonCandidates, kubernetesJson } from './kubernetes-json';
import { kustomization } from './kustomize';
import { findOtherValues } from './other-values';
import { findTerraform } from './terraform';

export { schema, summarySchema } from './facts';
export { summarize } from './summary';

export async function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  const warnings: Diagnostic[] = [];
  const isNoTemplate = (path: string): boolean => chartOfTemplate(files, path) === undefined;
  const overlays = [
    ...(await readEach(
      files,
      files.list(...KUSTOMIZATIONS).filter(isNoTemplate),
      kustomization,
      warnings,
    )),
  ];
  const patches = new Set(
    overlays.flatMap(([file, { patchFiles }]) =>
      patchFiles.map((patch) => posix.join(posix.dirname(file), patch)),
    ),
  );
  const candidates = files
    .list(...YAML_FILES, ...[...CHARTS, ...KUSTOMIZATIONS].map((glob) => `!${glob}`))
    .filter(isNoTemplate);
  const listed = overlays.flatMap(([file, { resources }]) =>
    resources.map((path) => posix.join(posix.dirname(file), path)),
  );
  const inJson = (await jsonCandidates(files, [...listed, ...patches])).filter(isNoTemplate);
  const manifests = sortedBy(
    [
      ...(await readEach(files, candidates, kubernetes, warnings)),
      ...(await readEach(files, inJson, kubernetesJson, warnings)),
    ],
    ([file]) => [file],
  );
  const withResources = new Set(manifests.flatMap(([file, rows]) => (rows.length > 0 ? file : [])));
  const values = await findOtherValues(
    files,
    (file) => withResources.has(file) || !isNoTemplate(file),
  );
  return {
    resources: manifests.flatMap(([file, rows]) =>
      rows.map(({ line, ...row }) => ({
        ...row,
        patch: patches.has(file),
        role: files.roleOf(file),
        file,
        line,
      })),
    ),
    charts: await findCharts(files, warnings),
    kustomizations: overlays.map(([file, { resources, images }]) => ({
      resources,
      images,
      role: files.roleOf(file),
      file,
    })),
    terraform: await findTerraform(files, warnings),
    ...(values.length > 0 && { values }),
    warnings,
  };
}
