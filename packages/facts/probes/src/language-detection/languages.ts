import { LINGUIST_ROWS } from './linguist.gen';

export type Language = {
  /** Linguist's name, in lower case. */
  readonly name: string;
  readonly type: 'programming' | 'markup' | 'data' | 'prose';
  /** The name that it is counted under: `typescript` for `tsx`, and mostly its own. */
  readonly group: string;
};

type Index = Map<string, Language[]>;

const NONE: readonly Language[] = [];
const byAlias = new Map<string, Language>();
const byExtension: Index = new Map();
const byFileName: Index = new Map();
const byInterpreter: Index = new Map();

function addTo(index: Index, keys: string, language: Language): void {
  if (keys === '') return;
  for (const key of keys.split('/')) index.set(key, [...(index.get(key) ?? NONE), language]);
}

for (const [name, type, group, extensions, fileNames, interpreters, aliases] of LINGUIST_ROWS) {
  const language = { name, type, group: group || name };
  byAlias.set(name, language);
  for (const alias of [name.replaceAll(' ', '-'), ...aliases])
    if (!byAlias.has(alias)) byAlias.set(alias, language);
  addTo(byExtension, extensions, language);
  addTo(byFileName, fileNames, language);
  addTo(byInterpreter, interpreters, language);
}

const LONGEST_EXTENSION = Math.max(...Array.from(byExtension.keys(), ({ length }) => length));

/** Takes a name or an alias, in any case, with hyphens for spaces or without. */
export function languageNamed(name: string): Language | undefined {
  return byAlias.get(name.toLowerCase());
}

export function isCode({ type }: Language): boolean {
  return type === 'programming' || type === 'markup';
}

/** The longest known extension, in lower case (`.blade.php` before `.php`), or else `''`. */
export function knownExtensionOf(fileName: string): string {
  const tail = fileName.slice(-LONGEST_EXTENSION).toLowerCase();
  for (let dot = tail.indexOf('.'); dot >= 0; dot = tail.indexOf('.', dot + 1)) {
    if (byExtension.has(tail.slice(dot))) return tail.slice(dot);
  }
  return '';
}

export function languagesWithExtension(extension: string): readonly Language[] {
  return byExtension.get(extension) ?? NONE;
}

export function languagesWithFileName(fileName: string): readonly Language[] {
  return byFileName.get(fileName) ?? NONE;
}

export function languagesRunBy(interpreter: string): readonly Language[] {
  return byInterpreter.get(interpreter) ?? NONE;
}
