// What can follow each command, read from the same definitions as `--help`, for any shell to render.
import { Cli, type Definition } from 'clipanion';
import type { App } from '../app';
import { optionRow, wordsOf } from '../render-help';
import type { Choices } from './command';

export type Source = 'files' | 'folders' | 'refs';

export interface Values {
  readonly words: readonly string[];
  /** Where the shell finds more. */
  readonly source?: Source;
}

export interface Flag {
  readonly names: readonly string[];
  readonly description: string;
  /** Absent if it takes none. */
  readonly value?: Values;
}

/** The app itself, a group such as `plugins`, or a command. */
export interface Level {
  /** Its words after the app's name, joined by spaces. */
  readonly path: string;
  readonly commands: readonly { readonly word: string; readonly description: string }[];
  readonly flags: readonly Flag[];
  readonly operands: Values;
}

export const LIST_REFS = "git for-each-ref --format='%(refname:short)' 2>/dev/null";

const HELP: Flag = { names: ['-h', '--help'], description: 'Show the help' };
const VERSION: Flag = { names: ['-v', '--version'], description: 'Show the version' };
const SOURCES = new Map<string, Source>([
  ['dir', 'folders'],
  ['folder', 'folders'],
  ['file', 'files'],
  ['path', 'files'],
  // clipanion does not name a list of arguments.
  ['...', 'files'],
  ['ref', 'refs'],
]);

/** A placeholder is the name of a kind of value, or several with bars between. Those of no kind stand for themselves. */
function valuesOf(placeholders: readonly string[], choices: Choices): Values {
  const alternatives = placeholders.map((placeholder) =>
    placeholder.replace(/[<>[\]]/g, '').split('|'),
  );
  const words = alternatives.flatMap((names) =>
    names.flatMap((name) => choices[name] ?? (names.length > 1 && !SOURCES.has(name) ? name : [])),
  );
  const [source] = alternatives.flat().flatMap((name) => SOURCES.get(name) ?? []);
  return { words: [...new Set(words)], source };
}

function flagOf(option: Definition['options'][number], choices: Choices): Flag {
  const [term, description] = optionRow(option);
  const names = option.definition.match(/--?[\w-]+/g) ?? [];
  const placeholder = /<.*>/.exec(term)?.[0];
  return {
    names,
    description,
    value: placeholder === undefined ? undefined : valuesOf([placeholder, ...names], choices),
  };
}

function commandsBelow(path: string, definitions: readonly Definition[]): Level['commands'] {
  const prefix = path === '' ? '' : `${path} `;
  const below = definitions.filter((one) => wordsOf(one).startsWith(prefix));
  const restOf = (one: Definition): string[] => wordsOf(one).slice(prefix.length).split(' ');
  return [...new Set(below.map((one) => restOf(one)[0] ?? ''))].map((word) => {
    const group = below.filter((one) => restOf(one)[0] === word);
    const own = group.find((one) => restOf(one).length === 1)?.description?.trim();
    return {
      word,
      description: own ?? [...new Set(group.map((one) => restOf(one)[1]))].join(', '),
    };
  });
}

export function treeOf(app: App, choices: Choices): Level[] {
  const definitions = Cli.from([...app.commands], {
    binaryName: app.name,
    enableColors: false,
  }).definitions();
  function levelsFrom(path: string): Level[] {
    const own = definitions.find((one) => wordsOf(one) === path);
    const commands = commandsBelow(path, definitions);
    const flags = own?.options.map((option) => flagOf(option, choices)) ?? [];
    const placeholders = own?.usage.slice(own.path.length).split(' ') ?? [];
    return [
      {
        path,
        commands,
        flags: [...flags, HELP, ...(path === '' ? [VERSION] : [])],
        operands: valuesOf(placeholders, choices),
      },
      ...commands.flatMap(({ word }) => levelsFrom(`${path} ${word}`.trim())),
    ];
  }
  return levelsFrom('');
}

/** For bash and zsh. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
