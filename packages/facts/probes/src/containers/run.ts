import {
  leadingRows,
  type Diagnostic,
  type Findings,
  type ProbeContext,
  type RepoSnapshot,
} from '@codegenie/probe-contract';
import { depthOf, mainOf, sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import { runtimeOfImage } from '../images';
import { dockerfile, possibleDockerfile, type ReadDockerfile } from './dockerfile';
import type { Facts, Stage, Summary } from './facts';
import { DOCKERFILES, MAYBE_SOURCE_CODE } from './inputs';
import { findServices } from './services';

export { schema, summarySchema } from './facts';

const LONGEST_SHOWN_COMMAND = 160;

export async function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  const warnings: Diagnostic[] = [];
  const doubtful = new Set(files.list(...MAYBE_SOURCE_CODE));
  const byFile = new Map<string, ReadDockerfile>();
  for (const file of files.list(...DOCKERFILES)) {
    const read = await files.parse(file, doubtful.has(file) ? possibleDockerfile : dockerfile);
    if (!read.ok) warnings.push(read.problem);
    else if (read.value) byFile.set(file, read.value);
  }
  const dockerfiles = Array.from(byFile, ([file, { baseArgs: _args, ...facts }]) => ({
    file,
    role: files.roleOf(file),
    ...facts,
  }));
  const runtimes = dockerfiles.flatMap(({ file, stages }) =>
    stages.flatMap(({ base, from_stage: stage, line }) => {
      const runtime = stage === null && runtimeOfImage(base);
      return runtime ? [{ ...runtime, file, line }] : [];
    }),
  );
  return {
    dockerfiles,
    services: sortedBy(await findServices(files, byFile, warnings), ({ file, name }) => [
      file,
      name,
    ]),
    runtimes,
    warnings,
  };
}

/** The outside image that the last stage comes down from, without its digest. */
function shippedBase(stages: readonly Stage[]): string | undefined {
  let stage = stages.at(-1);
  while (stage && stage.from_stage !== null) stage = stages[stage.from_stage];
  return stage?.base.split('@', 1).join('');
}

export function summarize(facts: Facts): Summary {
  const dockerfiles = sortedBy(mainOf(facts.dockerfiles), ({ file }) => [depthOf(file)]).map(
    ({ file, stages, final }) => {
      const runs = [...(final.entrypoint ?? []), ...(final.cmd ?? [])].join(' ');
      const shown = runs.length > 0 && runs.length <= LONGEST_SHOWN_COMMAND ? runs : null;
      return withoutBlanks({
        file,
        base: shippedBase(stages),
        stages: stages.length,
        user: final.user,
        ports: final.ports,
        runs: shown,
      });
    },
  );
  const services = sortedBy(mainOf(facts.services), ({ file }) => [depthOf(file)]).map(
    ({ role: _role, env_names: _names, dockerfile: _file, built_from: _bases, ...row }) =>
      withoutBlanks(row),
  );
  return { ...leadingRows('dockerfiles', dockerfiles), ...leadingRows('services', services) };
}
