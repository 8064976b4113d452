import { err, ok, type Result } from '@codegenie/errors';
import { encodingProblem, withEncodingCause } from '@codegenie/parsers/text';
import type { FileReader, ReadProblem } from '@codegenie/probe-contract';
import type { Language, Outline } from '../language';
import { SCRIPT_EXTENSIONS } from './find-sources';
import type { Outliner, Parsed } from './outliner';

export interface Identified {
  /** The name that its language is counted under. */
  readonly group: string;
  readonly generated: boolean;
  readonly lines: number;
}

/** Tells the language of files with this name. `dialect` stands for all that it takes from the name. */
export type Identify = (fileName: string) => {
  readonly dialect: string;
  of(bytes: Uint8Array): Identified | undefined;
};

/** Null if the file is in another language after all. The outline is null if it is minified. */
export type Outlined<Found = Outline> = {
  language: string;
  generated: boolean;
  outline: Found | null;
} | null;

const MINIFIED = { bytes: 2000, bytesPerLine: 500, bytesPerStatement: 200 };
/** On a line of its own, as people write it. */
const WRITTEN_IMPORT =
  /^(?:import |export .{0,300} from |(?:const|let|var) .{0,300}require\().{0,300}$/m;

/** Long lines are not enough: an SVG path or a table makes those too. */
function isMinified(bytes: Uint8Array, lines: number): boolean {
  if (bytes.length <= MINIFIED.bytes || bytes.length / lines <= MINIFIED.bytesPerLine) return false;
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
  const statements = text.match(/[;{]/g)?.length ?? 0;
  return statements > bytes.length / MINIFIED.bytesPerStatement && !WRITTEN_IMPORT.test(text);
}

/** Tells a file's language and outlines it in one read. */
export function sourceReader<Found>(
  language: Parsed & Pick<Language, 'names' | 'isConfig'>,
  path: string,
  identify: Identify,
  outline: Outliner<Found>['outline'],
): FileReader<Outlined<Found>> {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const identifier = identify(name);
  const ending = /(?:\.d(?=\.[cm]?ts$))?\.\w+$/.exec(name)?.[0] ?? '';
  const extension =
    language.isConfig?.(name) && !ending.startsWith('.d.') ? `.config${ending}` : ending;
  const isNamedMinified = /[.-]min\.[cm]?js$/.test(name);
  return {
    id: language.id,
    dialect: `${identifier.dialect} ${extension}${isNamedMinified ? ' minified' : ''}`,
    async parse(bytes): Promise<Result<Outlined<Found>, ReadProblem>> {
      const unreadable = encodingProblem(bytes);
      if (unreadable) return err(unreadable);
      const source = identifier.of(bytes);
      if (!source || !language.names.includes(source.group)) return ok(null);
      const { group, generated, lines } = source;
      if (isNamedMinified || (group === 'javascript' && isMinified(bytes, lines)))
        return ok({ language: group, generated: true, outline: null });
      const outlined = await outline(
        language,
        bytes,
        extension || (SCRIPT_EXTENSIONS.get(group) ?? ''),
      );
      return outlined.ok
        ? ok({ language: group, generated, outline: outlined.value })
        : err(withEncodingCause(outlined.problem, bytes));
    },
  };
}
