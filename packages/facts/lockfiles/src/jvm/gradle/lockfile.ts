import { err, ok } from '@codegenie/errors';
import { badShape, textFormat } from '../../format';
import { LOCKS } from '../files';

export type Lockfile = {
  /** Each distinct list of configurations once, since most entries share theirs. */
  readonly usages: readonly (readonly string[])[];
  readonly entries: readonly {
    readonly name: string;
    readonly version: string;
    readonly usage: number;
    readonly line: number;
  }[];
};

export const gradleLock = textFormat<Lockfile>('gradle-lock', LOCKS['gradle-lock'], (text) => {
  if (text.trim() === '') return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  const usages = new Map<string, number>();
  const entries: Lockfile['entries'][number][] = [];
  let isComplete = false;
  for (const [index, raw] of text.split('\n').entries()) {
    const row = raw.trim();
    const line = index + 1;
    if (row === '' || row.startsWith('#')) continue;
    const [, name, version, list] =
      /^(?:empty|([^:=\s]+:[^:=\s]+):([^=\s]+))=(.*)$/.exec(row) ?? [];
    if (list === undefined) return badShape('a Gradle lockfile', line);
    const usage = usages.get(list) ?? usages.size;
    usages.set(list, usage);
    if (name === undefined || version === undefined) isComplete = true;
    else entries.push({ name, version, usage, line });
  }
  if (!isComplete) return badShape('a whole Gradle lockfile, which ends with an "empty=" line');
  return ok({ usages: Array.from(usages.keys(), (list) => list.split(',')), entries });
});
