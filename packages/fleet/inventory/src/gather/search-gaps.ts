// What only a search of every repository has to own up to. An answer about one repository does not
// claim that a runtime is absent from CI, and looks for a package by its name when it is asked.
import { copiedLibraryOf, gapsWithoutManifest } from '@codegenie/answers/vulns';
import type { Role } from '@codegenie/probe-contract';
import type { BuiltInFacts, Gap } from '@codegenie/probes/facts';

type Facts = Partial<BuiltInFacts>;

const CALLED_WORKFLOW = /^[^.].*\/\.github\/workflows\/.*@/;

function calledWorkflowGaps({ ci }: Facts): Gap[] {
  return (ci?.pipelines ?? []).flatMap(({ jobs, role, file }) =>
    jobs
      .filter(({ uses }) => uses.some((one) => CALLED_WORKFLOW.test(one)))
      .map(({ line }): Gap => ({
        kind: 'outside_version',
        message: "what another repository's workflow runs on",
        remedy: 'read that workflow',
        hides: ['images', 'runtimes'],
        role,
        file,
        line,
      })),
  );
}

function copiedLibraryGaps(paths: readonly string[], roleOf: (file: string) => Role): Gap[] {
  return paths.flatMap((file): Gap | [] => {
    const library = copiedLibraryOf(file, roleOf);
    if (!library) return [];
    return {
      kind: 'unread_format',
      message: 'the libraries that are copied into the repository',
      remedy: 'run "codegenie vulns" there, or list them in a manifest',
      hides: ['packages'],
      ecosystems: ['npm'],
      packages: [library.name],
      role: 'main',
      file,
    };
  });
}

export async function searchGaps(
  facts: Facts,
  paths: readonly string[],
  roleOf: (file: string) => Role,
  know: Parameters<typeof gapsWithoutManifest>[1],
): Promise<Gap[]> {
  return [
    ...calledWorkflowGaps(facts),
    ...copiedLibraryGaps(paths, roleOf),
    ...(facts.build_system ? await gapsWithoutManifest(facts.build_system, know) : []),
  ];
}
