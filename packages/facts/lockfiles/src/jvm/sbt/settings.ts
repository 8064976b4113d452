// Follows the names that a project uses, through all the files of its build.
import { declare, warnOfComputed, type Requested } from '../../manifest';
import type { Scope } from '../../model';
import type { Repository } from '../../repository';
import type { Definition } from './script';
import type { Term } from './terms';
import type { Use } from './uses';

export type Definitions = ReadonlyMap<string, readonly (Definition & { readonly file: string })[]>;
export type Placed = { readonly file: string; readonly uses: readonly Use[] };
export type Value = { readonly text: string; readonly file: string; readonly line: number };

type Module = Extract<Use, { kind: 'module' }> & { readonly file: string };

export interface Settings {
  readonly values: ReadonlyMap<string, Value | undefined>;
  readonly modules: readonly Module[];
}

const MOST_STEPS = 8;

function valueOf(
  definitions: Definitions,
  file: string,
  start: Term | null | undefined,
): Value | undefined {
  let found = start && { ...start, file };
  for (let step = 0; found?.isName && step < MOST_STEPS; step++) {
    const { text } = found;
    // `val cats = "2.1"` and `val cats = "g" %% "cats" % V.cats` often stand side by side.
    const [only, rival] = (definitions.get(text) ?? []).filter(
      ({ value }) => value && (!value.isName || value.text !== text),
    );
    found = only?.value && !rival ? { ...only.value, file: only.file } : undefined;
  }
  return found && !found.isName ? found : undefined;
}

export function settingsOf(
  repository: Repository,
  definitions: Definitions,
  starts: readonly Placed[],
): Settings {
  const values = new Map<string, Value | undefined>();
  const modules: Module[] = [];
  const seen = new Set<string>();
  const pending = starts.map((start) => ({
    ...start,
    isListed: false,
    configuration: null as string | null,
  }));
  for (const { file, uses, ...outer } of pending) {
    for (const use of uses) {
      if (use.kind === 'setting') {
        if (!values.has(use.name)) values.set(use.name, valueOf(definitions, file, use.value));
        continue;
      }
      const place = {
        isListed: outer.isListed || use.isListed,
        configuration: outer.configuration ?? use.configuration,
      };
      if (use.kind === 'module') {
        if (place.isListed) modules.push({ ...use, ...place, file });
        continue;
      }
      const named = definitions.get(use.name);
      if (!named && use.isListed && use.isAlone) warnOfComputed(repository, file, [use.line]);
      const id = JSON.stringify([use.name, place.isListed, scopeOf(place.configuration)]);
      if (seen.has(id)) continue;
      seen.add(id);
      for (const one of named ?? [])
        if (!one.project) pending.push({ file: one.file, uses: one.uses, ...place });
    }
  }
  return { values, modules };
}

function scopeOf(configuration: string | null): Scope {
  if (configuration === 'optional') return 'optional';
  return configuration === null || /(?:^|[;,])(?:compile|provided|runtime)/.test(configuration)
    ? 'runtime'
    : 'dev';
}

/** `%%` adds Scala's binary version to an artifact's name: `_2.13`, or `_3`. */
export function declarationsOf(
  repository: Repository,
  definitions: Definitions,
  modules: readonly Module[],
  scala: string | undefined,
): Requested[] {
  const binary = /^(?:2\.\d+|\d+)/.exec(scala ?? '')?.[0];
  return modules.flatMap(({ file, line, parts, isCrossBuilt, configuration }) => {
    const [group, artifact, version] = parts.map((part) => valueOf(definitions, file, part));
    if (!group || !artifact || (isCrossBuilt && !binary)) warnOfComputed(repository, file, [line]);
    if (!group || !artifact) return [];
    const name = `${group.text}:${artifact.text}${isCrossBuilt && binary ? `_${binary}` : ''}`;
    const declared = declare('maven', file, {
      name,
      range: version?.text ?? null,
      scope: scopeOf(configuration),
      line,
    });
    return { ...declared, rangeAt: version && { file: version.file, line: version.line } };
  });
}
