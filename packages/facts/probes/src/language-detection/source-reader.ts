import { IN_EVERY_NOTICE, isGenerated, NOTICE_LINES } from './generated';
import {
  isCode,
  knownExtensionOf,
  languagesWithExtension,
  languagesWithFileName,
  type Language,
} from './languages';
import { IN_EVERY_MANIFEST, manifestIn, type ScriptManifest } from './script-manifests';
import { DEFAULTS, recognize } from './shared-extensions';
import { languagesOfShebang } from './shebang';
import { countLines, headOf, isBinary, openingOf, toUtf8 } from './source-text';

/** All that a file's name says about its language. */
export type NameClues = {
  /** Set if the whole name belongs to a language, as `Makefile` does. */
  readonly named: Language | undefined;
  readonly extension: string;
};

export type Source = {
  /** The language's own name, not its group's. */
  readonly language: string | null;
  readonly generated: boolean;
  readonly bytes: number;
  /** Counted when first asked for, which `code_map` seldom does. */
  readonly lines: () => number;
  readonly manifest?: ScriptManifest;
};

const TELLING = new RegExp(`#!|${IN_EVERY_NOTICE}|${IN_EVERY_MANIFEST}`, 'i');

export function cluesOf(fileName: string): NameClues {
  return { named: languagesWithFileName(fileName)[0], extension: knownExtensionOf(fileName) };
}

export function dialectOf({ named, extension }: NameClues): string {
  return `${named?.name ?? ''}/${extension}`;
}

/** Linguist's order: the file's name, its shebang, its extension, then its content. */
function languageOf(clues: NameClues, bytes: Uint8Array, head: string): Language | undefined {
  if (clues.named) return clues.named;
  const candidates = languagesWithExtension(clues.extension);
  const scripts = languagesOfShebang(head).filter(isCode);
  if (scripts.length > 0) {
    const isRun = ({ group }: Language): boolean => scripts.some(({ name }) => name === group);
    return candidates.find(isRun) ?? scripts[0];
  }
  const usual = DEFAULTS.get(clues.extension);
  return usual ? (recognize(candidates, bytes, head) ?? usual) : candidates[0];
}

function examine(clues: NameClues, onDisk: Uint8Array): Source | null {
  const bytes = toUtf8(onDisk);
  if (isBinary(bytes)) return null;
  let counted: number | undefined;
  const lines = (): number => (counted ??= countLines(bytes));
  // Most files have nothing in their head that any rule looks for.
  const isTelling = DEFAULTS.has(clues.extension) || TELLING.test(openingOf(bytes, NOTICE_LINES));
  const head = isTelling ? headOf(bytes, NOTICE_LINES) : '';
  const manifest = manifestIn(clues.extension, head);
  return {
    language: languageOf(clues, bytes, head)?.name ?? null,
    generated: isGenerated(clues.extension, { bytes, head, lines }),
    bytes: onDisk.length,
    lines,
    ...(manifest && { manifest }),
  };
}

const examined = new WeakMap<Uint8Array, { clues: NameClues; source: Source | null }>();

/** Null for a binary file. `language_detection` and `code_map` both ask, and in a first run they are handed the same bytes. */
export function readSource(clues: NameClues, onDisk: Uint8Array): Source | null {
  const known = examined.get(onDisk);
  if (known && dialectOf(known.clues) === dialectOf(clues)) return known.source;
  const source = examine(clues, onDisk);
  examined.set(onDisk, { clues, source });
  return source;
}
