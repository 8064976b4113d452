import { mainOf, sortedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { markup, type Content } from './markup';
import { codeLines, counted, lines, place, table, type Chapter } from './widgets';

/** Says how many there are of each kind that has any. */
function tally(counts: Readonly<Record<string, readonly unknown[]>>): string {
  const found = Object.entries(counts).filter(([, rows]) => rows.length > 0);
  return found.map(([noun, rows]) => counted(rows.length, noun)).join(', ') || 'None found';
}

export function ciChapter(facts: BuiltInFacts['ci']): Chapter {
  const pipelines = mainOf(facts.pipelines);
  const rows = pipelines.map(({ name, provider, triggers, jobs, file }) => [
    markup`${name ?? posix.basename(file)}<small>${provider.replace('_', ' ')}</small>`,
    triggers.join(', '),
    lines(
      jobs.map(
        (job) => markup`<span>${job.name} <span class="place">line&nbsp;${job.line}</span></span>`,
      ),
    ),
    place({ file }),
  ]);
  return {
    title: 'CI',
    summary: tally({ pipeline: pipelines, job: pipelines.flatMap(({ jobs }) => jobs) }),
    body: table('Pipelines', ['Pipeline', 'Triggers', 'Jobs', 'Where'], rows),
  };
}

export function containersChapter(facts: BuiltInFacts['containers']): Chapter {
  const dockerfiles = mainOf(facts.dockerfiles);
  const services = mainOf(facts.services);
  const images = dockerfiles.map(({ file, stages, final }) => [
    codeLines(stages.filter((stage) => stage.from_stage === null).map(({ base }) => base)),
    final.user ?? markup`<span class="place">not set</span>`,
    final.ports.join(', '),
    place({ file, line: stages.at(-1)?.line }),
  ]);
  const composed = services.map((service) => [
    service.name,
    codeLines([service.image ?? service.build ?? '']),
    service.ports.join(', '),
    place(service),
  ]);
  return {
    title: 'Containers',
    summary: tally({ Dockerfile: dockerfiles, 'Compose service': services }),
    body: [
      table('Dockerfiles', ['Base images', 'User', 'Ports', 'Last stage'], images),
      table('Compose', ['Service', 'Image or build', 'Ports', 'Where'], composed),
    ],
  };
}

function kubernetes(resources: BuiltInFacts['deployment']['resources']): Content {
  const workloadsFirst = sortedBy(resources, ({ images, patch }) => [
    Number(images.length === 0),
    Number(patch),
  ]);
  const rows = workloadsFirst.map((row) => [
    markup`${row.name}<small>${row.kind}${row.patch && ' patch'}</small>`,
    codeLines(row.images),
    row.ports.join(', '),
    place(row),
  ]);
  return table('Kubernetes', ['Resource', 'Images', 'Ports', 'Where'], rows);
}

export function deploymentChapter(facts: BuiltInFacts['deployment']): Chapter {
  const resources = mainOf(facts.resources);
  const charts = mainOf(facts.charts);
  const overlays = mainOf(facts.kustomizations);
  const blocks = mainOf(facts.terraform);
  const chartRows = charts.map((row) => [row.name, row.version, row.templates, place(row)]);
  const overlayRows = overlays.map((row) => [
    place(row),
    row.resources.length,
    codeLines(row.images),
  ]);
  const blockRows = blocks.map((row) => [
    markup`${row.name}<small>${row.kind}</small>`,
    codeLines([row.source ?? '']),
    row.version,
    place(row),
  ]);
  return {
    title: 'Deployment',
    summary: tally({
      'Kubernetes resource': resources,
      'Helm chart': charts,
      kustomization: overlays,
      'Terraform block': blocks,
    }),
    body: [
      kubernetes(resources),
      table('Helm', ['Chart', 'Version', 'Templates', 'Where'], chartRows),
      table('Kustomize', ['File', 'Resources', 'Images'], overlayRows),
      table('Terraform', ['Block', 'Source', 'Version', 'Where'], blockRows),
    ],
  };
}
