// What is done with a source file before it is outlined: its language is told, and its kind for the memo.
import { err, ok } from '@codegenie/errors';
import { encodingProblem } from '@codegenie/parsers/text';
import type { BatchReader, FileToParse } from '@codegenie/probe-contract';
import type { Language } from '../language';
import { SCRIPT_EXTENSIONS } from './find-sources';
import type { JobResult, Outlined } from './job';
import type { Outliner, Parsed, Source } from './outliner';

export interface Identified {
  /** The name that its language is counted under. */
  readonly group: string;
  readonly generated: boolean;
  readonly lines: () => number;
}

/** Tells the language of files with this name. `dialect` stands for all that it takes from the name. */
export type Identify = (fileName: string) => {
  readonly dialect: string;
  of(bytes: Uint8Array): Identified | undefined;
};

type Named = Parsed & Pick<Language, 'names' | 'isConfig'>;

export interface SourceFile extends FileToParse {
  readonly language: Named;
  readonly identifier: ReturnType<Identify>;
  readonly extension: string;
  readonly isNamedMinified: boolean;
}

const MINIFIED = { bytes: 2000, bytesPerLine: 500, bytesPerStatement: 200 };
/** On a line of its own, as people write it. */
const WRITTEN_IMPORT =
  /^(?:import |export .{0,300} from |(?:const|let|var) .{0,300}require\().{0,300}$/m;

/** Long lines are not enough: an SVG path or a table makes those too. */
function isMinified(bytes: Uint8Array, lines: () => number): boolean {
  if (bytes.length <= MINIFIED.bytes || bytes.length / lines() <= MINIFIED.bytesPerLine)
    return false;
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
  const statements = text.match(/[;{]/g)?.length ?? 0;
  return statements > bytes.length / MINIFIED.bytesPerStatement && !WRITTEN_IMPORT.test(text);
}

export function sourceFile(language: Named, path: string, identify: Identify): SourceFile {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const identifier = identify(name);
  const ending = /(?:\.d(?=\.[cm]?ts$))?\.\w+$/.exec(name)?.[0] ?? '';
  const extension =
    language.isConfig?.(name) && !ending.startsWith('.d.') ? `.config${ending}` : ending;
  const isNamedMinified = /[.-]min\.[cm]?js$/.test(name);
  const kind = `${language.id} ${identifier.dialect} ${extension}${isNamedMinified ? ' minified' : ''}`;
  return { path, kind, language, identifier, extension, isNamedMinified };
}

/** The file's result, if it is not to be outlined. */
function examine(file: SourceFile, bytes: Uint8Array): Source | JobResult<never> {
  const { language, identifier, extension, isNamedMinified } = file;
  const unreadable = encodingProblem(bytes);
  if (unreadable) return JSON.stringify(err(unreadable));
  const source = identifier.of(bytes);
  if (!source || !language.names.includes(source.group)) return JSON.stringify(ok(null));
  const { group, generated, lines } = source;
  if (isNamedMinified || (group === 'javascript' && isMinified(bytes, lines)))
    return JSON.stringify(ok({ language: group, generated: true, outline: null }));
  return {
    language,
    bytes,
    extension: extension || (SCRIPT_EXTENSIONS.get(group) ?? ''),
    group,
    generated,
  };
}

/** Tells each file's language and outlines it, in one read. */
export function sourceReader<Found>(
  outliner: Outliner<Found>,
): BatchReader<SourceFile, Outlined<Found>> {
  return async (files) => {
    const examined = files.map(({ file, bytes }) => examine(file, bytes));
    const outlined = await outliner.outline(examined.filter((one) => typeof one !== 'string'));
    return examined.map((one) => (typeof one === 'string' ? one : (outlined.shift() ?? '')));
  };
}
