import { counted } from '@codegenie/command-line';
import { isJsonObject, type JsonObject } from '@codegenie/probe-contract';
import { numberOf, rowsOf, textOf, totalOf } from './fields';

/** A label and the phrases after it, most telling first. */
export type Headline = readonly [label: string, phrases: readonly string[]];

type Summaries = ReadonlyMap<string, JsonObject>;

const NOT_FACTS = /^(?:confidence|warnings|errors|.*_omitted)$/;

function languages(summary: JsonObject): Headline[] {
  const rows = rowsOf(summary.languages);
  const total = rows.reduce((sum, row) => sum + numberOf(row.bytes), 0) || 1;
  const share = (row: JsonObject): string => {
    const percent = (100 * numberOf(row.bytes)) / total;
    return percent < 1 ? '<1' : percent.toFixed(0);
  };
  return [['languages', rows.map((row) => `${textOf(row.name)} ${share(row)}%`)]];
}

function buildSystem(summary: JsonObject): Headline[] {
  const projects = rowsOf(summary.projects);
  const tools = new Set(
    projects.flatMap((row) => textOf(row.package_manager) || textOf(row.ecosystem) || []),
  );
  const atRoot = projects.find((row) => row.path === '.')?.commands;
  return [
    [
      'projects',
      projects.length > 0 ? [`${numberOf(summary.project_count)} (${[...tools].join(', ')})`] : [],
    ],
    ['commands', isJsonObject(atRoot) ? Object.values(atRoot).map(textOf) : []],
    [
      'runtimes',
      rowsOf(summary.runtimes).map((row) => `${textOf(row.name)} ${textOf(row.version)}`),
    ],
    ['frameworks', rowsOf(summary.frameworks).map((row) => textOf(row.name))],
  ];
}

function dependencies(summary: JsonObject): Headline[] {
  const totals = rowsOf(summary.totals).map(
    (row) => `${numberOf(row.packages)} ${textOf(row.ecosystem)} (${numberOf(row.direct)} direct)`,
  );
  const stale = rowsOf(summary.lockfiles).filter((row) => row.in_sync === false);
  return [
    ['packages', totals],
    ['stale locks', stale.map((row) => textOf(row.file))],
  ];
}

function listed(
  label: string,
  key: string,
  phrase: (row: JsonObject) => string,
): (summary: JsonObject) => Headline[] {
  return (summary) => [[label, [...new Set(rowsOf(summary[key]).map(phrase))]]];
}

/** The size of each list that has rows, under its own singular. */
function sizes(
  label: string,
  singulars: Readonly<Record<string, string>>,
): (summary: JsonObject) => Headline[] {
  return (summary) => [
    [
      label,
      Object.entries(singulars).flatMap(([key, singular]) =>
        totalOf(summary, key) > 0 ? counted(totalOf(summary, key), singular) : [],
      ),
    ],
  ];
}

function tests({ test_files: files, suites }: JsonObject): Headline[] {
  const frameworks = new Set(rowsOf(suites).map((row) => textOf(row.framework)));
  return [['tests', numberOf(files) > 0 ? [counted(numberOf(files), 'file'), ...frameworks] : []]];
}

function code({ central_files: central, languages }: JsonObject, all: Summaries): Headline[] {
  const stack = all.get('language_detection')?.language_stack;
  const primary = isJsonObject(stack) ? stack.primary : undefined;
  // A PHP application's few scripts are not its centre.
  if (primary && Array.isArray(languages) && !languages.includes(primary)) return [];
  return [
    [
      'central',
      rowsOf(central)
        .slice(0, 3)
        .map((row) => textOf(row.file)),
    ],
  ];
}

function docs({ counts, documents }: JsonObject): Headline[] {
  const licenses = new Set(
    rowsOf(documents)
      .map((row) => textOf(row.spdx))
      .filter((id) => id !== ''),
  );
  const kinds = Object.entries(isJsonObject(counts) ? counts : {}).filter(
    ([kind]) => kind !== 'license' || licenses.size === 0,
  );
  return [
    [
      'docs',
      [
        ...licenses,
        ...kinds.map(
          ([kind, count]) => kind.replace('_', ' ') + (count === 1 ? '' : ` (${numberOf(count)})`),
        ),
      ],
    ],
  ];
}

/** In the order in which they are shown. */
const BY_PROBE = new Map<string, (summary: JsonObject, all: Summaries) => Headline[]>([
  ['language_detection', languages],
  ['build_system', buildSystem],
  ['dependencies', dependencies],
  ['test_inventory', tests],
  ['code_map', code],
  ['ci', listed('ci', 'pipelines', (row) => textOf(row.name) || textOf(row.file))],
  ['containers', sizes('containers', { dockerfiles: 'Dockerfile', services: 'Compose service' })],
  [
    'deployment',
    sizes('deployment', {
      workloads: 'Kubernetes workload',
      charts: 'Helm chart',
      kustomizations: 'kustomization',
      terraform: 'Terraform block',
    }),
  ],
  ['ownership', listed('owners', 'owners', (row) => textOf(row.name))],
  ['docs', docs],
  [
    'gaps',
    listed('not known', 'gaps', (row) => textOf(row.message).replace(/, (?:which|because) .*/, '')),
  ],
  ['index_health', sizes('not scanned', { not_scanned: 'path' })],
]);

function anyFacts(probe: string, summary: JsonObject): Headline[] {
  const facts = Object.entries(summary).filter(([key]) => !NOT_FACTS.test(key));
  return [
    [
      probe,
      facts.map(
        ([key, value]) =>
          `${key}: ${Array.isArray(value) ? totalOf(summary, key) : JSON.stringify(value)}`,
      ),
    ],
  ];
}

/** A built-in probe that found nothing takes no line. */
export function headlinesOf(summaries: Summaries): Headline[] {
  const known = [...BY_PROBE].flatMap(([probe, headlines]) =>
    headlines(summaries.get(probe) ?? {}, summaries),
  );
  const others = [...summaries].flatMap(([probe, summary]) =>
    BY_PROBE.has(probe) ? [] : anyFacts(probe, summary),
  );
  const found = [...known.filter(([, phrases]) => phrases.length > 0), ...others];
  return found.length > 0 || !summaries.has('language_detection') ? found : [['languages', []]];
}
