// The versions that build wrappers and pre-commit download.
import { ok, type Result } from '@codegenie/errors';
import { gitSource } from '@codegenie/lockfiles';
import { at, itemsOf, parseYaml, textOf } from '@codegenie/parsers';
import type { Diagnostic, FileReader, ProbeFiles, ReadProblem } from '@codegenie/probe-contract';
import { readEach, textReader } from '@codegenie/probe-kit';
import type { ToolRow } from './facts';
import { TOOL_FILES } from './inputs';

export type ToolPin = Omit<ToolRow, 'role'>;

/** Without a `name`, the file's own name says which tool it pins. */
type Pin = { readonly name?: string; readonly version: string; readonly line: number };

const PROPERTY = /^\s*(distributionUrl|wrapperUrl|wrapperVersion)[\s=:]+(\S+)/;
const ARCHIVE =
  /^(?:gradle|apache-maven|maven-wrapper)-(\d.*?)(?:-bin|-all)?\.(?:zip|jar|tar\.gz)$/;

/** Only the last part of a URL is kept, since the rest may hold a password. A custom archive's name stands for its version. */
function versionIn(value: string): string {
  const [path = ''] = value.split(/[?#]/, 1);
  const archive = path.slice(path.lastIndexOf('/') + 1);
  return ARCHIVE.exec(archive)?.[1] ?? archive;
}

function wrapperPins(text: string): Pin[] {
  const lines = text.split(/\r?\n/);
  return lines.flatMap((content, index) => {
    // A backslash at the end of a line carries the value on.
    const whole = content.endsWith('\\')
      ? content.slice(0, -1) + (lines[index + 1] ?? '').trim()
      : content;
    const [, key, value = ''] = PROPERTY.exec(whole) ?? [];
    if (key === undefined) return [];
    const pin = { version: versionIn(value), line: index + 1 };
    return key === 'distributionUrl' ? pin : { name: 'maven-wrapper', ...pin };
  });
}

function hookPins(text: string): Result<Pin[], ReadProblem> {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed.problem.code === 'EMPTY_FILE' ? ok([]) : parsed;
  return ok(
    itemsOf(at(parsed.value, 'repos')).flatMap((entry) => {
      const repository = textOf(at(entry, 'repo'));
      const revision = at(entry, 'rev');
      const version = textOf(revision);
      return repository && revision && version
        ? { name: gitSource(repository).url, version, line: revision.line }
        : [];
    }),
  );
}

const READERS: Readonly<Record<keyof typeof TOOL_FILES, FileReader<Pin[]>>> = {
  wrapper: textReader('build-wrapper', (text) => ok(wrapperPins(text))),
  preCommit: textReader('pre-commit', hookPins),
};

export async function findToolPins(files: ProbeFiles, warnings: Diagnostic[]): Promise<ToolPin[]> {
  const found: ToolPin[][] = [];
  for (const kind of Object.keys(READERS) as (keyof typeof READERS)[]) {
    const read = await readEach(files, files.list(...TOOL_FILES[kind]), READERS[kind], warnings);
    for (const [file, pins] of read) {
      const name = file.endsWith('gradle-wrapper.properties') ? 'gradle' : 'maven';
      found.push(pins.map((pin) => ({ name, ...pin, file })));
    }
  }
  return found.flat();
}
