// Names with their lines, as one string. An outline is copied, sanitized and kept until its imports are
// resolved, and each of those costs more for every object and string in it than for their length.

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
  if (list === '') return [];
  return list
    .split('\n')
    .map((one) => ({ name: one.slice(one.indexOf(':') + 1), line: parseInt(one, 10) }));
}
