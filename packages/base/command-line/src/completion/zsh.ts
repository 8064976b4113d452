// Works both through `eval` and as a file in `$fpath`.
import { LIST_REFS, quoted, type Flag, type Level, type Source, type Values } from './tree';

/** These mean something in the specifications of `_arguments`. */
function escaped(text: string): string {
  return text.replace(/[\\[\]:]/g, '\\$&');
}

export function zshScript(name: string, levels: readonly Level[]): string {
  const completer = `_${name.replace(/\W/g, '_')}`;
  const sources: Record<Source, string> = {
    files: '_files',
    folders: '_files -/',
    refs: `${completer}_refs`,
  };

  function actionOf({ words, source }: Values, first: readonly string[] = []): string {
    const steps = [
      ...first,
      ...(words.length > 0 ? [`compadd -- ${words.map(quoted).join(' ')}`] : []),
      ...(source ? [sources[source]] : []),
    ];
    return steps.length > 0 ? `{${steps.join('; ')}}` : ' ';
  }

  /** The star lets a flag be offered again, as some may be repeated. */
  function specsOf({ names, description, value }: Flag): string[] {
    return names.map((flag) => {
      const help = `[${escaped(description)}]`;
      return value
        ? `*${flag}${flag.startsWith('--') ? '=' : ''}${help}:value:${actionOf(value)}`
        : flag + help;
    });
  }

  function caseOf({ path, commands, flags, operands }: Level): string {
    const described = commands.map(({ word, description }) => quoted(`${word}:${description}`));
    const action = actionOf(operands, commands.length > 0 ? ['_describe command subcommands'] : []);
    const specs = [...flags.flatMap(specsOf), `*:argument:${action}`];
    return `${quoted(path)})
      subcommands=(${described.join(' ')})
      _arguments -S ${specs.map(quoted).join(' \\\n        ')} ;;`;
  }

  return `#compdef ${name}
${sources.refs}() { compadd -- \${(f)"$(${LIST_REFS})"} }
${completer}() {
  local command='' next
  local -a subcommands
  while (( CURRENT > 2 )); do
    next=\${command:+$command }$words[2]
    case $next in
      ${levels.map(({ path }) => quoted(path)).join('|')}) command=$next ;;
      *) break ;;
    esac
    shift words
    (( CURRENT-- ))
  done
  case $command in
    ${levels.map(caseOf).join('\n    ')}
  esac
}
compdef ${completer} ${name}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then ${completer} "$@"; fi
`;
}
