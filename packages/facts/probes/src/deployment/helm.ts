import { err, ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseYaml, textOf, type Node } from '@codegenie/parsers';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy, readEach, sortedOnce, textReader } from '@codegenie/probe-kit';
import type { Chart } from './facts';
import { templateFile } from './helm-tags';
import { CHARTS, TEMPLATES } from './inputs';

const IMAGE_KEY = /^images?$|Images?$|_images?$/;
/** A setting such as `logoImage` holds a picture. */
const PICTURE = /^(?:https?|data):|\.(?:png|jpe?g|gif|svg|webp|ico)$/i;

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

/** `path` is where the values have it, and is given only if it has no tag or digest. */
type Image = { image: string; path?: string };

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

/** Values have no schema, but an image is nearly always a string or `{ registry, repository, tag, digest }`. */
function imageAt(node: Node): string | undefined {
  const part = (key: string, lead = ''): string =>
    textOf(at(node, key)) ? lead + (textOf(at(node, key)) ?? '') : '';
  const repository = part('repository') || (at(node, 'tag') ? part('name') || part('image') : '');
  if (repository === '')
    return node.kind === 'scalar' && typeof node.value === 'string' && node.value !== ''
      ? node.value
      : undefined;
  return (
    [part('registry'), repository].filter((one) => one !== '').join('/') +
    part('tag', ':') +
    part('digest', '@')
  );
}

function placed(image: string, path: string): Image[] {
  if (PICTURE.test(image)) return [];
  return [/[:@][^/]*$/.test(image) ? { image } : { image, path }];
}

/** Under `images`, settings stand beside the images, so a plain string needs a tag or a path. */
function listedImages(node: Node, path: string): Image[] {
  const members = [...entriesOf(node), ...itemsOf(node).map((item) => ['', item] as const)];
  return members.flatMap(([name, member]) => {
    const image = imageAt(member);
    if (image === undefined || IMAGE_KEY.test(name)) return imagesIn(member, name, path);
    const isSetting =
      member.kind === 'scalar' && (!/[:/]/.test(image) || /registry|repo/i.test(name));
    return isSetting ? [] : placed(image, `${path}.${name}`);
  });
}

function imagesIn(node: Node, key = '', above = ''): Image[] {
  const path = above === '' ? key : `${above}.${key}`;
  const image = IMAGE_KEY.test(key) ? imageAt(node) : undefined;
  if (image !== undefined) return placed(image, path);
  if (/images$/i.test(key)) return listedImages(node, path);
  return [
    ...entriesOf(node).flatMap(([name, child]) => imagesIn(child, name, path)),
    ...itemsOf(node).flatMap((item) => imagesIn(item, '', path)),
  ];
}

const valuesFile = textReader<Image[]>('values', (text) => {
  const parsed = parseYaml(text);
  if (parsed.ok) return ok(imagesIn(parsed.value));
  return parsed.problem.code === 'EMPTY_FILE' ? ok([]) : parsed;
});

/** The `Chart.yaml` whose `templates/` holds this file, if any. A template is not YAML until it is rendered. */
export function chartOfTemplate(files: ProbeFiles, path: string): string | undefined {
  const places = Array.from(
    `/${path}`.matchAll(/\/(?=templates\/)/g),
    ({ index }) => `${path.slice(0, index)}Chart.yaml`,
  );
  return places.find((chart) => files.has(chart));
}

async function tagged(
  files: ProbeFiles,
  images: readonly Image[],
  templates: readonly string[],
  appVersion: string | null,
): Promise<string[]> {
  const tags = new Map<string | undefined, string>();
  if (appVersion && images.some(({ path }) => path !== undefined)) {
    for (const template of templates) await files.follow(template);
    // A template that cannot be read only leaves the image as the values have it.
    for (const fallbacks of (await readEach(files, templates, templateFile, [])).values())
      for (const { path, prefix } of fallbacks) tags.set(path, `:${prefix}${appVersion}`);
  }
  return sortedOnce(images.map(({ image, path }) => image + (tags.get(path) ?? '')));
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
      images: await tagged(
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
