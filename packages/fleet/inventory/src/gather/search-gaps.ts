// What only a search of every repository has to own up to. An answer about one repository does not
// claim that an image is absent, and looks for a package by its name when it is asked.
import { copiedLibraryOf, gapsWithoutManifest } from '@codegenie/answers/vulns';
import type { Role } from '@codegenie/probe-contract';
import type { BuiltInFacts, Gap } from '@codegenie/probes/facts';

type Facts = Partial<BuiltInFacts>;
type Place = Pick<Gap, 'role' | 'file' | 'line'>;

const RUNS_CODE =
  /^(?:aws_(?:ecs_task_definition|lambda_function|apprunner_service|batch_job_definition)|google_(?:cloud_run\w*|cloudfunctions2?_function|app_engine_\w+_version)|azurerm_(?:container_(?:app|group)|\w+_(?:web|function)_app)|kubernetes_(?:deployment|stateful_set|daemon_?set|cron_job|job|pod|manifest)\w*|helm_release|docker_(?:container|image|service))\./;
const CALLED_WORKFLOW = /^[^.].*\/\.github\/workflows\/.*@/;

function imageGap(message: string, remedy: string, { role, file, line }: Place): Gap {
  return {
    kind: 'unread_format',
    message,
    remedy,
    hides: ['images', 'runtimes'],
    role,
    file,
    line,
  };
}

function deploymentGaps({ deployment }: Facts): Gap[] {
  const { charts = [], resources = [], terraform = [] } = deployment ?? {};
  const pulled = charts.flatMap(({ subcharts = [], role }) =>
    subcharts.flatMap((one) => (/^(?!file:)./.test(one.repository ?? '') ? { ...one, role } : [])),
  );
  const released = resources.filter(({ kind }) => kind === 'HelmRelease' || kind === 'HelmChart');
  return [
    ...[...pulled, ...released].map((place) =>
      imageGap('the images of a chart from elsewhere', 'run "helm template"', place),
    ),
    ...terraform
      .filter(({ kind, name }) => kind === 'resource' && RUNS_CODE.test(name))
      .map((place) => imageGap('what a Terraform resource runs', 'read the resource', place)),
  ];
}

function calledWorkflowGaps({ ci }: Facts): Gap[] {
  return (ci?.pipelines ?? []).flatMap(({ jobs, role, file }) =>
    jobs
      .filter(({ uses }) => uses.some((one) => CALLED_WORKFLOW.test(one)))
      .map(({ line }): Gap => ({
        ...imageGap("what another repository's workflow runs on", 'read that workflow', {
          role,
          file,
          line,
        }),
        kind: 'outside_version',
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
    ...deploymentGaps(facts),
    ...calledWorkflowGaps(facts),
    ...copiedLibraryGaps(paths, roleOf),
    ...(facts.build_system ? await gapsWithoutManifest(facts.build_system, know) : []),
  ];
}
