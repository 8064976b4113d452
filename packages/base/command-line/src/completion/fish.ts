import { LIST_REFS, type Flag, type Level, type Source, type Values } from './tree';

function quoted(text: string): string {
  return `'${text.replace(/[\\']/g, '\\$&')}'`;
}

const SOURCES: Readonly<Record<Source, string>> = {
  files: '-F',
  folders: `-a ${quoted('(__fish_complete_directories (commandline -ct))')}`,
  refs: `-a ${quoted(`(${LIST_REFS})`)}`,
};

function offersOf({ words, source }: Values): string[] {
  return [
    ...(words.length > 0 ? [`-a ${quoted(words.join(' '))}`] : []),
    ...(source ? [SOURCES[source]] : []),
  ];
}

function flagLine({ names, description, value }: Flag): string {
  return [
    ...names.map((name) => (name.startsWith('--') ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`)),
    `-d ${quoted(description)}`,
    ...(value ? [value.source === 'files' ? '-r' : '-x', ...offersOf(value)] : []),
  ].join(' ');
}

export function fishScript(name: string, levels: readonly Level[]): string {
  const isAt = `__${name.replace(/\W/g, '_')}_is_at`;
  const lines = levels.flatMap(({ path, commands, flags, operands }) =>
    [
      ...commands.map(({ word, description }) => `-a ${word} -d ${quoted(description)}`),
      ...flags.map(flagLine),
      ...offersOf(operands),
    ].map((line) => `complete -c ${name} -n "${isAt} ${quoted(path)}" ${line}`),
  );
  return `function ${isAt} --argument-names wanted
    set -l command ''
    for word in (commandline -opc)[2..-1]
        set -l next (string trim -- "$command $word")
        contains -- "$next" ${levels.map(({ path }) => quoted(path)).join(' ')}; or break
        set command $next
    end
    test "$command" = "$wanted"
end
complete -c ${name} -e
complete -c ${name} -f
${lines.join('\n')}
`;
}
