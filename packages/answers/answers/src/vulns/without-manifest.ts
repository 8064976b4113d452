import { factsOf, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { isStandard, languageOf } from '@codegenie/code/link';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import { roleIn } from '../role';

/** With no manifest there is nothing to list, which must not read as nothing in use. Only then is the code read. */
export async function gapsWithoutManifest(
  { projects }: BuiltInFacts['build_system'],
  know: (probes: readonly string[]) => Promise<Knowledge>,
): Promise<Gap[]> {
  if (projects.some(({ role }) => role === 'main')) return [];
  const known = await know(['code_map']);
  if (known.outputs.code_map?.errors.length !== 0) return [];
  const use = factsOf(known, 'code_map').imports.find(
    (row) =>
      row.package !== null &&
      ['npm', 'pypi'].includes(languageOf(row.file)?.ecosystem ?? '') &&
      !isStandard(row) &&
      roleIn(known, row.file) === 'main',
  );
  if (!use) return [];
  const message = 'the packages that the code imports, which no manifest lists';
  const { file, line } = use;
  const remedy = 'list them in a manifest, and lock it';
  return [
    { kind: 'unread_format', message, remedy, hides: ['packages'], role: 'main', file, line },
  ];
}
