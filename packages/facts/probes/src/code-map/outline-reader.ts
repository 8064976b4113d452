import { err, ok, type Result } from '@codegenie/errors';
import { decodeText, encodingProblem, withEncodingCause } from '@codegenie/parsers/text';
import type { FileReader, ReadProblem } from '@codegenie/probe-contract';
import { languageNamed } from '../language-detection/languages';
import { fileNameOf } from '../language-detection/per-folder';
import { cluesOf, sourceReader, type Source } from '../language-detection/source-reader';
import type { Outline, SourceLanguage } from './language';

/** Null if the file is in another language after all. The outline is null if it is minified. */
export type Outlined = { language: string; generated: boolean; outline: Outline | null } | null;

const MINIFIED = { bytes: 2000, bytesPerLine: 500 };

function isMinified({ bytes, lines }: Source): boolean {
  return bytes > MINIFIED.bytes && bytes / lines > MINIFIED.bytesPerLine;
}

/** Tells a file's language and outlines it in one read. */
export function outlineReader(
  language: SourceLanguage,
  path: string,
  outlineOf: SourceLanguage['outline'],
): FileReader<Outlined> {
  const name = fileNameOf(path);
  const identify = sourceReader(cluesOf(name));
  const extension = /(?:\.d(?=\.[cm]?ts$))?\.\w+$/.exec(name)?.[0] ?? '';
  const isNamedMinified = /[.-]min\.[cm]?js$/.test(name);
  return {
    id: language.id,
    dialect: `${identify.dialect ?? ''} ${extension}${isNamedMinified ? ' minified' : ''}`,
    parse: async (bytes): Promise<Result<Outlined, ReadProblem>> => {
      const unreadable = encodingProblem(bytes);
      if (unreadable) return err(unreadable);
      const identified = await identify.parse(bytes);
      const source = identified.ok ? identified.value : null;
      const group = languageNamed(source?.language ?? '')?.group ?? '';
      if (!source || !language.names.includes(group)) return ok(null);
      if (isNamedMinified || (group === 'javascript' && isMinified(source)))
        return ok({ language: group, generated: true, outline: null });
      const outline = await outlineOf(decodeText(bytes), extension);
      return outline.ok
        ? ok({ language: group, generated: source.generated, outline: outline.value })
        : err(withEncodingCause(outline.problem, bytes));
    },
  };
}
