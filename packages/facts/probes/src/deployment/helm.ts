import { err, ok } from '@codegenie/errors';
import { at, itemsOf, parseYaml, textOf, type Node } from '@codegenie/parsers';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy, readEach, sortedOnce, textReader } from '@codegenie/probe-kit';
import type { Chart } from './facts';
import { templateFile } from './helm-templates';
import { CHARTS, TEMPLATES } from './inputs';
import { hasVersion, isOnlyTag, valuesFile, type Image } from './values';

type Subchart = Omit<NonNullable<Chart['subcharts']>[number], 'file'>;

function dependenciesIn(root: Node): Subchart[] {
  return itemsOf(at(root, 'dependencies')).flatMap((item) => {
    const name = textOf(at(item, 'name'));
    const version = textOf(at(item, 'version')) ?? null;
    const repository = textOf(at(item, 'repository')) ?? null;
    return name === undefined ? [] : { name, version, repository, line: item.line };
  });
}

/** Where a chart of `apiVersion: v1` lists its dependencies. */
const requirementsFile = textReader<Subchart[]>('chart-requirements', (text) => {
  const parsed = parseYaml(text);
  if (parsed.ok) return ok(dependenciesIn(parsed.value));
  return parsed.problem.code === 'EMPTY_FILE' ? ok([]) : parsed;
});

type ChartFile = Pick<Chart, 'name' | 'version'> & {
  appVersion: string | null;
  dependencies: Subchart[];
};

const chartFile = textReader<ChartFile>('chart', (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  const name = textOf(at(parsed.value, 'name'));
  if (name === undefined) return err({ code: 'BAD_SHAPE', message: 'the chart has no name' });
  return ok({
    name,
    version: textOf(at(parsed.value, 'version')) ?? null,
    appVersion: textOf(at(parsed.value, 'appVersion')) ?? null,
    dependencies: dependenciesIn(parsed.value),
  });
});

/** The `Chart.yaml` whose `templates/` holds this file, if any. A template is not YAML until it is rendered. */
export function chartOfTemplate(files: ProbeFiles, path: string): string | undefined {
  const places = Array.from(
    `/${path}`.matchAll(/\/(?=templates\/)/g),
    ({ index }) => `${path.slice(0, index)}Chart.yaml`,
  );
  return places.find((chart) => files.has(chart));
}

async function imagesOf(
  files: ProbeFiles,
  values: readonly Image[],
  templates: readonly string[],
  appVersion: string | null,
): Promise<string[]> {
  const rendered = templates.filter((file) => !file.endsWith('/NOTES.txt'));
  for (const template of rendered) await files.follow(template);
  // A template that cannot be read only leaves the images as the values have them.
  const read = [...(await readEach(files, rendered, templateFile, [])).values()];
  const fallbacks = appVersion ? read.flatMap((one) => one.fallbacks) : [];
  const tags = new Map(
    fallbacks.map(({ path, prefix }) => [path, `:${prefix}${appVersion ?? ''}`]),
  );
  const prefixes = new Set(read.flatMap((one) => one.prefixes));
  const tagged = values
    .filter((one) => !isOnlyTag(one))
    .map(({ image, path }) => {
      const whole = hasVersion(image) ? image : image + (tags.get(path) ?? '');
      return prefixes.has(path) ? whole.replace(/(?=[:@][^/]*$|$)/, '/{{ name }}') : whole;
    });
  return sortedOnce([...tagged, ...read.flatMap((one) => one.images)]);
}

export async function findCharts(files: ProbeFiles, warnings: Diagnostic[]): Promise<Chart[]> {
  const templates = groupedBy(files.list(TEMPLATES), (path) => chartOfTemplate(files, path) ?? '');
  const charts: Chart[] = [];
  for (const [file, { name, version, appVersion, dependencies }] of await readEach(
    files,
    files.list(...CHARTS),
    chartFile,
    warnings,
  )) {
    const pathOf = (sibling: string): string => file.replace(/Chart\.yaml$/, sibling);
    const beside = async <Item>(sibling: string, reader: FileReader<Item[]>): Promise<Item[]> => {
      const paths = [pathOf(sibling)].filter((path) => files.has(path));
      return [...(await readEach(files, paths, reader, warnings)).values()].flat();
    };
    const required = await beside('requirements.yaml', requirementsFile);
    const subcharts = [
      ...dependencies.map((one) => ({ ...one, file })),
      ...required.map((one) => ({ ...one, file: pathOf('requirements.yaml') })),
    ];
    charts.push({
      name,
      version,
      templates: templates.get(file)?.length ?? 0,
      images: await imagesOf(
        files,
        await beside('values.yaml', valuesFile),
        templates.get(file) ?? [],
        appVersion,
      ),
      dependencies: sortedOnce(subcharts.map((one) => one.name)),
      ...(subcharts.length > 0 && { subcharts }),
      role: files.roleOf(file),
      file,
    });
  }
  return charts;
}
