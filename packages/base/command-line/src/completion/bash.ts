// Needs neither the bash-completion package nor anything newer than the bash 3.2 of macOS.
import { LIST_REFS, quoted, type Level, type Values } from './tree';

function assigned({ words, source }: Values): string {
  return `words=${quoted(words.join(' '))} source=${source ?? ''}`;
}

function casesOf({ path, commands, flags, operands }: Level): string[] {
  const words = [...commands.map(({ word }) => word), ...operands.words];
  return [
    ...flags.flatMap(({ names, value }) =>
      value
        ? `${names.map((name) => quoted(`${path}:${name}`)).join('|')}) ${assigned(value)} ;;`
        : [],
    ),
    `${quoted(`${path}:`)}*) ${assigned({ ...operands, words })} flags=${quoted(flags.flatMap(({ names }) => names).join(' '))} ;;`,
  ];
}

export function bashScript(name: string, levels: readonly Level[]): string {
  const completer = `_${name.replace(/\W/g, '_')}`;
  return `${completer}() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  local command='' words='' source='' flags='' next at
  # bash splits --flag=value into three words.
  [[ $current == = ]] && current=''
  [[ $previous == = ]] && previous=\${COMP_WORDS[COMP_CWORD-2]}
  for ((at = 1; at < COMP_CWORD; at++)); do
    next=\${command:+$command }\${COMP_WORDS[at]}
    case $next in
      ${levels.map(({ path }) => quoted(path)).join('|')}) command=$next ;;
      *) break ;;
    esac
  done
  case $command:$previous in
    ${levels.flatMap(casesOf).join('\n    ')}
  esac
  [[ $current == -* ]] && words=$flags source=''
  COMPREPLY=()
  case $source in files | folders) compopt -o filenames 2>/dev/null ;; esac
  # Not compgen -W for what a repository names, since it would expand that.
  while IFS= read -r next; do COMPREPLY+=("$next"); done < <(
    compgen -W "$words" -- "$current"
    case $source in
      files) compgen -f -- "$current" ;;
      folders) compgen -d -- "$current" ;;
      refs) ${LIST_REFS} | while IFS= read -r next; do
        [[ $next == "$current"* ]] && printf '%q\\n' "$next"
      done ;;
    esac
  )
}
complete -F ${completer} ${name}
`;
}
