import { languagesRunBy, type Language } from './languages';
import { fileNameOf } from './per-folder';

/** `env` options whose value is the next word. */
const TAKES_VALUE = new Set(['-u', '--unset', '-C', '--chdir', '-P']);

function commandOfEnv(words: readonly string[]): string {
  const command = words
    .map((word) => word.replace(/^(?:-[iv]*S|--split-string=)/, ''))
    .find((word, at) => /^[^-=][^=]*$/.test(word) && !TAKES_VALUE.has(words[at - 1] ?? ''));
  return fileNameOf(command ?? '');
}

/** The programs that may run the script, the likeliest first. */
function interpretersOf(head: string): string[] {
  const lines = head.split('\n', 5);
  const [program = '', ...words] = (lines[0] ?? '').slice(2).trim().split(' ');
  const name = fileNameOf(program) === 'env' ? commandOfEnv(words) : fileNameOf(program);
  // `-l` picks a language other than AppleScript.
  if (name === 'osascript' && words.some((word) => word.startsWith('-l'))) return [];
  // Tcl and Scheme scripts often start in the shell, only to hand themselves over.
  const handOver = name === 'sh' ? /^exec (\w+) .*\$0.*\$@/m.exec(lines.join('\n')) : null;
  // `python3.12` is known as `python3`, and `lua5.4` as `lua`.
  return [
    handOver?.[1] ?? name,
    name,
    name.replace(/\.[\d.]+$/, ''),
    name.replace(/-?[\d.]+$/, ''),
  ];
}

/** The languages that the `#!` line at the start of `head` allows, if there is one. */
export function languagesOfShebang(head: string): readonly Language[] {
  if (!head.startsWith('#!')) return [];
  return (
    interpretersOf(head)
      .map(languagesRunBy)
      .find(({ length }) => length > 0) ?? []
  );
}
