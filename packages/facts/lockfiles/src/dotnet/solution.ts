import { err, ok } from '@codegenie/errors';
import { attributeOf, children, decodeText, parseXml } from '@codegenie/parsers';
import { encodingProblem } from '@codegenie/parsers/text';
import { badShape, type Format } from '../format';
import { MANIFESTS } from './files';

const ENTRY = /^[ \t]*Project\("[^"\n]*"\) *= *"[^"\n]*" *, *"([^"\n]*)"/gm;

/** The paths that a `.sln` or `.slnx` file lists, from its own folder. */
export const solution: Format<string[]> = {
  id: 'solution',
  files: MANIFESTS.solution,
  parse(bytes) {
    const unreadable = encodingProblem(bytes);
    if (unreadable) return err(unreadable);
    const text = decodeText(bytes);
    if (text.includes('Microsoft Visual Studio Solution File'))
      return ok(Array.from(text.matchAll(ENTRY), ([, path = '']) => path));
    if (!text.trimStart().startsWith('<')) return badShape('a Visual Studio solution');
    const parsed = parseXml(bytes);
    if (!parsed.ok) return parsed;
    const entries = [
      ...children(parsed.value, 'Project'),
      ...children(parsed.value, 'Folder', 'Project'),
    ];
    return ok(entries.flatMap((entry) => attributeOf(entry, 'Path') ?? []));
  },
};
