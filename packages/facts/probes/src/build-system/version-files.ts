import { ok, type Result } from '@codegenie/errors';
import type { RuntimePin } from '@codegenie/lockfiles';
import {
  at,
  entriesOf,
  oneOrMany,
  parseJsonc,
  parseToml,
  textOf,
  type Node,
} from '@codegenie/parsers';
import type { Diagnostic, FileReader, ProbeFiles, ReadProblem } from '@codegenie/probe-contract';
import { readEach, textReader } from '@codegenie/probe-kit';
import { VERSION_FILES } from './inputs';
import type { ToolPin } from './tool-files';

/** Without a `name`, the file's own name says which runtime it pins. */
type Pin = {
  readonly name?: string;
  readonly version: string;
  readonly line: number;
  readonly isTool?: true;
};

/** Version managers also pin linters and command-line tools, which are not runtimes. */
const RUNTIMES = new Map([
  ...[
    'node',
    'bun',
    'deno',
    'python',
    'ruby',
    'go',
    'rust',
    'java',
    'php',
    'dotnet',
    'elixir',
    'erlang',
    'dart',
    'perl',
    'swift',
    'zig',
  ].map((name) => [name, name] as const),
  ['nodejs', 'node'],
  ['golang', 'go'],
  ['dotnet-core', 'dotnet'],
]);

/** `python-3.12.4` in `runtime.txt`, or `java.runtime.version=21` in `system.properties`. */
const BUILDPACK_PIN = /^(python|java)(?:-|\.runtime\.version=)(\d[\w.]*)$/;

function wordsByLine(text: string): { words: string[]; line: number }[] {
  return text.split('\n').map((content, index) => ({
    words: content.split('#', 1).join('').match(/\S+/g) ?? [],
    line: index + 1,
  }));
}

function named(tool: string, pins: readonly Pin[]): Pin[] {
  const name = RUNTIMES.get(tool.replace(/^core:/, ''));
  return pins.map((pin) =>
    name === undefined ? { ...pin, name: tool, isTool: true } : { ...pin, name },
  );
}

function pinsIn(node: Node | undefined): Pin[] {
  return oneOrMany(node).flatMap((item) => {
    const version = textOf(item) ?? textOf(at(item, 'version'));
    return version ? [{ version, line: item.line }] : [];
  });
}

function fromTree(
  parsed: Result<Node, ReadProblem>,
  pick: (root: Node) => Pin[],
): Result<Pin[], ReadProblem> {
  return parsed.ok ? ok(pick(parsed.value)) : parsed;
}

function plainPins(text: string): Pin[] {
  // An .nvmrc may also hold `key=value` lines.
  const lines = wordsByLine(text).filter(
    ({ words }) => words.length > 0 && !/^\w+ ?=/.test(words.join(' ')),
  );
  return lines.map(({ words, line }) => ({ version: words.join(' '), line }));
}

const READERS: Readonly<Record<keyof typeof VERSION_FILES, FileReader<Pin[]>>> = {
  plain: textReader('version-file', (text) => ok(plainPins(text))),
  toolVersions: textReader('tool-versions', (text) =>
    ok(
      wordsByLine(text).flatMap(({ words: [tool = '', ...versions], line }) =>
        named(
          tool,
          versions.map((version) => ({ version, line })),
        ),
      ),
    ),
  ),
  mise: textReader('mise', (text) =>
    fromTree(parseToml(text), (root) =>
      entriesOf(at(root, 'tools')).flatMap(([tool, node]) => named(tool, pinsIn(node))),
    ),
  ),
  rustToolchain: textReader('rust-toolchain', (text) =>
    /[=[]/.test(text)
      ? fromTree(parseToml(text), (root) => named('rust', pinsIn(at(root, 'toolchain', 'channel'))))
      : ok(named('rust', plainPins(text))),
  ),
  // Other programs have a global.json too, and theirs is no concern of ours.
  globalJson: textReader('global-json', (text) =>
    text.includes('"sdk"')
      ? fromTree(parseJsonc(text), (root) => named('dotnet', pinsIn(at(root, 'sdk', 'version'))))
      : ok([]),
  ),
  sdkman: textReader('sdkman', (text) =>
    ok(
      wordsByLine(text).flatMap(({ words, line }) => {
        const [tool = '', version] = words.join('').split('=');
        return version ? named(tool, [{ version, line }]) : [];
      }),
    ),
  ),
  buildpack: textReader('buildpack', (text) =>
    ok(
      wordsByLine(text).flatMap(({ words, line }) => {
        const [, name, version] = BUILDPACK_PIN.exec(words.join('')) ?? [];
        return name && version ? { name, version, line } : [];
      }),
    ),
  ),
};

export async function findVersionPins(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<{ runtimes: RuntimePin[]; tools: ToolPin[] }> {
  const found: (Pin & ToolPin)[][] = [];
  for (const kind of Object.keys(READERS) as (keyof typeof READERS)[]) {
    for (const [file, pins] of await readEach(
      files,
      files.list(...VERSION_FILES[kind]),
      READERS[kind],
      warnings,
    )) {
      const name = /\.(\w+)-version$/.exec(file)?.[1] ?? 'node';
      found.push(pins.map((pin) => ({ name, ...pin, file })));
    }
  }
  const all = found.flat();
  return {
    runtimes: all.filter(({ isTool }) => !isTool),
    tools: all.filter(({ isTool }) => isTool),
  };
}
