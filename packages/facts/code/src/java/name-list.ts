// Names with their lines, as one string. An outline is copied, sanitized and kept until its imports are
// resolved, and each of those costs more for every object and string in it than for their length.
import { lineEnd } from '../scanner';

/** `line:name`, one to a line. A space would have the sanitizer search it as a command line. */
export type NameList = string;

export interface NameAt {
  readonly name: string;
  readonly line: number;
}

export function pack(names: readonly NameAt[]): NameList {
  return names.map(({ name, line }) => `${line}:${name.replaceAll('\n', '')}`).join('\n');
}

export function unpack(list: NameList): NameAt[] {
  const names: NameAt[] = [];
  for (let at = 0, end; at < list.length; at = end + 1) {
    end = lineEnd(list, at);
    const colon = list.indexOf(':', at);
    names.push({ name: list.slice(colon + 1, end), line: Number(list.slice(at, colon)) });
  }
  return names;
}
