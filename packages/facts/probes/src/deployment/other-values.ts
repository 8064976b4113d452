// The values that are given to a chart at install, such as `values-prod.yaml`.
import type { ProbeFiles } from '@codegenie/probe-contract';
import { readEach, sortedOnce } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { Facts } from './facts';
import { VALUES_FILES } from './inputs';
import { hasVersion, isOnlyTag, possibleValuesFile, valuesFile, type Image } from './values';

/** The values of a chart in this file's folder, or in the one above. */
async function defaultsFor(files: ProbeFiles, file: string): Promise<readonly Image[]> {
  const folder = ['.', '..']
    .map((step) => posix.join(posix.dirname(file), step))
    .find((one) => files.has(posix.join(one, 'Chart.yaml')));
  const paths = folder === undefined ? [] : [posix.join(folder, 'values.yaml')];
  const read = await readEach(
    files,
    paths.filter((path) => files.has(path)),
    valuesFile,
    [],
  );
  return [...read.values()].flat();
}

/** With the parts that it leaves as the chart has them. */
function completed(given: Image, defaults: readonly Image[]): string {
  const base = defaults.find((one) => one.path === given.path && !isOnlyTag(one));
  const [, name, version = ''] = /^(.*?)([:@][^/]*)?$/.exec(base?.image ?? '') ?? [];
  if (isOnlyTag(given)) return (name || `{{ .Values.${given.path}.repository }}`) + given.image;
  const registry = base?.registry && !given.registry ? `${base.registry}/` : '';
  return registry + given.image + (hasVersion(given.image) ? '' : version);
}

/** Only its name says that such a file holds values, so one that is no YAML costs no warning. */
export async function findOtherValues(
  files: ProbeFiles,
  isRead: (file: string) => boolean,
): Promise<NonNullable<Facts['values']>> {
  const isOfChart = (file: string): boolean =>
    posix.basename(file) === 'values.yaml' &&
    files.has(file.replace(/values\.yaml$/, 'Chart.yaml'));
  const paths = files.list(...VALUES_FILES).filter((file) => !isOfChart(file) && !isRead(file));
  const rows: NonNullable<Facts['values']> = [];
  for (const [file, given] of await readEach(files, paths, possibleValuesFile, [])) {
    if (given.length === 0) continue;
    const defaults = await defaultsFor(files, file);
    // A bare word is as likely the name of a picture.
    const images = sortedOnce(given.map((one) => completed(one, defaults))).filter((one) =>
      /[/:@]/.test(one),
    );
    if (images.length > 0) rows.push({ images, role: files.roleOf(file), file });
  }
  return rows;
}
