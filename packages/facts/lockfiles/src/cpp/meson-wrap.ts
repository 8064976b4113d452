import { ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import type { NamedEntry } from '../named-lock';
import { archiveSource, digestsOf, gitSource } from '../origin';
import { versionIn } from './build-file';
import { LOCKS } from './files';

/** A wrap pins one subproject, which has the name of its file. */
export type Wrap = Omit<NamedEntry, 'name'> & {
  /** The names that `dependency()` finds it by. */
  readonly provides: readonly string[];
  /** It only points at another wrap. */
  readonly isRedirect: boolean;
};

export const mesonWrap = textFormat<Wrap>('meson-wrap', LOCKS['meson-wrap'], (text) => {
  const kind = /^\[wrap-(\w+)\]/m.exec(text)?.[1];
  if (kind === undefined) return badShape('a Meson wrap');
  const settings = new Map<string, { value: string; line: number }>();
  const provides: string[] = [];
  let isProviding = false;
  for (const [at, row] of text.split('\n').entries()) {
    if (row.startsWith('[')) isProviding = row.startsWith('[provide]');
    const [, name, value = ''] = /^([\w.+-]+)\s*=(.*)$/.exec(row.trim()) ?? [];
    if (name === undefined) continue;
    if (!isProviding) settings.set(name, { value: value.trim(), line: at + 1 });
    else
      for (const one of name === 'dependency_names' ? value.split(',') : [name])
        provides.push(one.trim().toLowerCase());
  }
  const valueOf = (name: string): string | undefined => settings.get(name)?.value;
  const versioned = ['revision', 'directory', 'source_filename']
    .map((name) => settings.get(name))
    .find((one) => versionIn(one?.value));
  const place = settings.get('url') ?? settings.get('source_url');
  return ok({
    version: versionIn(versioned?.value),
    line: place?.line ?? 1,
    versionLine: versioned?.line ?? 1,
    source:
      place &&
      (kind === 'git' ? gitSource(place.value, valueOf('revision')) : archiveSource(place.value)),
    digests: digestsOf([valueOf('source_hash')], 'sha256'),
    provides,
    isRedirect: kind === 'redirect',
  });
});
