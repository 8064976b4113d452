// The lines that a task points at: by a place, as a stack trace does, or by quoting a message.

export interface Cited {
  readonly file: string;
  readonly line: number;
}

/** `a.go:12`, `a.php(12)`, `a.cs:line 12`, `a.php on line 12`, and Python's `"a.py", line 12`. */
const PLACE =
  /(?<![\w@./\\-])([\w@./\\-]{1,400}\.\w{1,10})(:|\(|:line | on line |", line )(\d{1,7})/g;
/** It names the package, and then only the file's name. */
const JVM_FRAME = /[\s/]((?:[a-z]\w*\.)+)[A-Z][\w$]*\.[\w$<>]+\($/;
const INSTALLED =
  /(?:^|\/)(?:node_modules|(?:site|dist)-packages|pkg\/mod|\.cargo|gems|rustc|lib\/python[\d.]+|usr\/(?:local\/)?(?:go|lib))\//;
const MOST_PLACES = 6;
/** A shorter phrase, or one in more files, is no message. */
const QUOTE = { words: 3, characters: 15, files: 3 };

/** A trace has the paths of the machine that ran it. */
function fileMeantBy(path: string, files: readonly string[]): string | undefined {
  const inside = files.filter((file) => path === file || path.endsWith(`/${file}`));
  const own = inside.filter((file) => INSTALLED.test(file) || !INSTALLED.test(path));
  if (own.length > 0) return own.sort((a, b) => b.length - a.length)[0];
  const longer = files.filter((file) => file.endsWith(`/${path}`));
  return longer.length === 1 ? longer[0] : undefined;
}

/** The innermost frame first, which Python prints last. */
export function placesIn(text: string, files: readonly string[]): Cited[] {
  const written = [...text.matchAll(PLACE)];
  if (written.some(([, , separator]) => separator === '", line ')) written.reverse();
  const places = written.slice(0, 200).flatMap(({ 1: path = '', 3: line, index }) => {
    const inPackage = JVM_FRAME.exec(text.slice(Math.max(0, index - 400), index))?.[1] ?? '';
    const whole = inPackage.replaceAll('.', '/') + path.replaceAll('\\', '/');
    const file = fileMeantBy(whole.replace(/^(?:\.\.?\/)+/, ''), files);
    return file === undefined ? [] : { file, line: Number(line) };
  });
  return places.slice(0, MOST_PLACES);
}

/** The parts of a task that may be a message without its variable parts. */
export function phrasesIn(text: string): string[] {
  return text
    .split(/[\n:"`]|(?<!\w)'|'(?!\w)/)
    .map((part) => part.trim().replace(/[.!?]$/, ''))
    .filter((part) => part.length >= QUOTE.characters && part.split(' ').length >= QUOTE.words)
    .slice(0, 20);
}

/** Collects where the phrases stand word for word. */
export function quoteFinder(phrases: readonly string[]): {
  search(file: string, text: string): void;
  found(): Cited[];
} {
  const places = new Map(phrases.map((phrase): [string, Cited[]] => [phrase, []]));
  return {
    search(file, text): void {
      for (const [phrase, cited] of places) {
        const at = cited.length > QUOTE.files ? -1 : text.indexOf(phrase);
        if (at >= 0) cited.push({ file, line: text.slice(0, at).split('\n').length });
      }
    },
    found: () => [...places.values()].filter(({ length }) => length <= QUOTE.files).flat(),
  };
}
