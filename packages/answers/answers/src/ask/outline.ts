import {
  describeGaps,
  filesNamed,
  section,
  type Section,
  type WithGaps,
} from '@codegenie/answer-kit';
import type { Definition, Symbols } from '@codegenie/symbols';
import type { Context } from '../catalog/define-answer';
import { refuseUnread } from '../symbols/look-up';
import { symbolGaps, symbolsOf } from '../symbols/open';

export type OutlineAnswer = {
  readonly path: string;
  readonly files: readonly {
    readonly file: string;
    /** `depth` is how many definitions it is inside. */
    readonly definitions: readonly (Definition & { readonly depth: number })[];
  }[];
};

function depthOf(symbols: Symbols, definition: Definition): number {
  const parent = symbols.parentOf(definition);
  return parent ? depthOf(symbols, parent) + 1 : 0;
}

export async function ask(
  context: Context,
  { path, exported = false }: { path: string; exported?: boolean },
): Promise<WithGaps<OutlineAnswer>> {
  const knowledge = await context.know();
  const symbols = symbolsOf(knowledge);
  const named = new Set(filesNamed(knowledge, [path]));
  const all = symbols.files.filter((file) => named.has(file));
  const own = all.filter(
    (file) => !['fixture', 'vendored'].includes(knowledge.roleOf?.(file) ?? ''),
  );
  const read = own.length > 0 ? own : all;
  const [first = path] = named;
  if (read.length === 0) refuseUnread(knowledge, named.size === 1 ? first : path);
  const files = read.map((file) => ({
    file,
    definitions: symbols
      .definedIn(file)
      .filter((one) => one.exported || !exported)
      .map((one) => ({ ...one, depth: depthOf(symbols, one) })),
  }));
  const isInside = ({ file, files: count = 1 }: { file: string; files?: number }): boolean =>
    named.has(file) || (count > 1 && named.size > read.length);
  return {
    path,
    files,
    gaps: symbolGaps(knowledge, { files: [...named], touched: read }).filter(isInside),
  };
}

export function describe({ files, gaps }: WithGaps<OutlineAnswer>): Section[] {
  const sections = files.flatMap(({ file, definitions }) =>
    section(
      file,
      definitions.map(({ line, depth, signature, kind, name }) => [
        String(line),
        '  '.repeat(depth) + (signature || `${kind} ${name}`),
      ]),
    ),
  );
  return [
    ...(sections.length > 0 ? sections : section('', [['No definition.']])),
    ...describeGaps(gaps),
  ];
}
