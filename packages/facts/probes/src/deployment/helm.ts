import { err, ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseYaml, textOf, type Node } from '@codegenie/parsers';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy, readEach, sortedOnce, textReader } from '@codegenie/probe-kit';
import type { Chart } from './facts';
import { CHARTS, TEMPLATES } from './inputs';

const IMAGE_KEY = /^images?$|Images?$|_images?$/;
/** A setting such as `logoImage` holds a picture. */
const PICTURE = /^(?:https?|data):|\.(?:png|jpe?g|gif|svg|webp|ico)$/i;

function dependenciesIn(root: Node): string[] {
  return itemsOf(at(root, 'dependencies')).flatMap((item) => textOf(at(item, 'name')) ?? []);
}

/** Where a chart of `apiVersion: v1` lists its dependencies. */
const requirementsFile = textReader<string[]>('chart-requirements', (text) => {
  const parsed = parseYaml(text);
  if (parsed.ok) return ok(dependenciesIn(parsed.value));
  return parsed.problem.code === 'EMPTY_FILE' ? ok([]) : parsed;
});

const chartFile = textReader<Pick<Chart, 'name' | 'version' | 'dependencies'>>('chart', (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  const name = textOf(at(parsed.value, 'name'));
  if (name === undefined) return err({ code: 'BAD_SHAPE', message: 'the chart has no name' });
  return ok({
    name,
    version: textOf(at(parsed.value, 'version')) ?? null,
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

/** Under `images`, settings stand beside the images, so a plain string needs a tag or a path. */
function listedImages(node: Node): string[] {
  const members = [...entriesOf(node), ...itemsOf(node).map((item) => ['', item] as const)];
  return members.flatMap(([name, member]) => {
    const image = imageAt(member);
    if (image === undefined || IMAGE_KEY.test(name)) return imagesIn(member, name);
    const isSetting =
      member.kind === 'scalar' && (!/[:/]/.test(image) || /registry|repo/i.test(name));
    return isSetting || PICTURE.test(image) ? [] : [image];
  });
}

function imagesIn(node: Node, key = ''): string[] {
  const image = IMAGE_KEY.test(key) ? imageAt(node) : undefined;
  if (image !== undefined) return PICTURE.test(image) ? [] : [image];
  if (/images$/i.test(key)) return listedImages(node);
  return [
    ...entriesOf(node).flatMap(([name, child]) => imagesIn(child, name)),
    ...itemsOf(node).flatMap((item) => imagesIn(item)),
  ];
}

const valuesFile = textReader<string[]>('values', (text) => {
  const parsed = parseYaml(text);
  if (parsed.ok) return ok(sortedOnce(imagesIn(parsed.value)));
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

export async function findCharts(files: ProbeFiles, warnings: Diagnostic[]): Promise<Chart[]> {
  const templates = groupedBy(files.list(TEMPLATES), (path) => chartOfTemplate(files, path) ?? '');
  const charts: Chart[] = [];
  for (const [file, { name, version, dependencies }] of await readEach(
    files,
    files.list(...CHARTS),
    chartFile,
    warnings,
  )) {
    const beside = async (sibling: string, reader: FileReader<string[]>): Promise<string[]> => {
      const paths = [file.replace(/Chart\.yaml$/, sibling)].filter((path) => files.has(path));
      return [...(await readEach(files, paths, reader, warnings)).values()].flat();
    };
    charts.push({
      name,
      version,
      templates: templates.get(file)?.length ?? 0,
      images: await beside('values.yaml', valuesFile),
      dependencies: sortedOnce(
        dependencies.concat(await beside('requirements.yaml', requirementsFile)),
      ),
      role: files.roleOf(file),
      file,
    });
  }
  return charts;
}
