import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { actionRows } from './actions';
import { imageRows } from './images';
import { packageRows } from './packages';
import { pathRow, pathsOf } from './paths';
import type { Row } from './row';
import { runtimeRows } from './runtimes';

export * from './row';

type Facts = Partial<BuiltInFacts>;

function frameworkRows({ build_system: facts }: Facts): Row[] {
  return (facts?.frameworks ?? []).map(({ name, role, file, line }) => ({
    kind: 'framework',
    name,
    version: null,
    role,
    file,
    line,
  }));
}

function languageRows({ language_detection: facts }: Facts): Row[] {
  return (facts?.languages ?? []).map(({ name, bytes }) => ({
    kind: 'language',
    name,
    version: null,
    size: bytes,
    role: 'main',
    file: null,
    line: null,
  }));
}

/** Each owner is cited at the first rule that names it, even if later rules take all its files. */
function ownerRows({ ownership: facts }: Facts): Row[] {
  const sizes = new Map(facts?.owners.map(({ name, files }) => [name.toLowerCase(), files]));
  const mentions = (facts?.rules ?? []).flatMap((rule) =>
    rule.owners.map((name) => ({ ...rule, name })),
  );
  return Array.from(
    groupedBy(mentions, ({ name }) => name.toLowerCase()),
    ([key, [{ name, file, line }]]) => ({
      kind: 'owner',
      name,
      version: null,
      size: sizes.get(key) ?? 0,
      role: 'main',
      file,
      line,
    }),
  );
}

/** A probe that failed or did not apply is absent. With `files`, each path has a row too. */
export function rowsOf(facts: Facts, files?: readonly string[]): Row[] {
  const rows = [
    packageRows,
    runtimeRows,
    imageRows,
    actionRows,
    frameworkRows,
    languageRows,
    ownerRows,
  ].flatMap((rowsIn) => rowsIn(facts));
  const distinct = new Map(rows.map((row) => [JSON.stringify(row), row]));
  return [...distinct.values(), ...(files ? pathsOf(facts, files).map(pathRow) : [])];
}
