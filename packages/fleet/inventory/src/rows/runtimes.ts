import { runtimeInImage, type BuiltInFacts } from '@codegenie/probes/facts';
import { imageRows } from './images';
import type { Row } from './row';

type Facts = Partial<BuiltInFacts>;

function pinnedRows({ build_system: facts, ci }: Facts): Row[] {
  const pipelines = new Set(ci?.runtimes.map(({ file }) => file));
  return (facts?.runtimes ?? []).map(({ name, version, or_newer: orNewer, role, file, line }) => ({
    kind: 'runtime',
    name,
    ...(orNewer && /^\d/.test(version) ? { version: null, range: `>=${version}` } : { version }),
    ...(pipelines.has(file) && { ci: true }),
    role,
    file,
    line,
  }));
}

/** With those of the images that are no pin: `node:lts`, one from a mirror, or one that is deployed. */
export function runtimeRows(facts: Facts): Row[] {
  const pinned = pinnedRows(facts);
  const keyOf = (row: Pick<Row, 'name' | 'version' | 'file' | 'ci'>): string =>
    JSON.stringify([row.name, row.version, row.ci ? '' : row.file]);
  const known = new Set(pinned.map(keyOf));
  const fromMatrix = new Set(pinned.flatMap(({ name, ci }) => (ci ? name : [])));
  const inImages = imageRows(facts).flatMap(({ name, version, ci, role, file, line }): Row | [] => {
    const runtime = runtimeInImage(name, version);
    if (!runtime || known.has(keyOf({ ...runtime, file, ci }))) return [];
    // The facts have filled in what a job takes from its matrix or its parameters.
    const isFilledIn = ci && fromMatrix.has(runtime.name) && /\$|<</.test(version ?? '');
    return isFilledIn ? [] : { kind: 'runtime', ...runtime, ...(ci && { ci }), role, file, line };
  });
  return [...pinned, ...inImages];
}
