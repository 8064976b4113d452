import { ok } from '@codegenie/errors';
import { textFormat } from '../format';
import type { Scope } from '../model';
import { MANIFESTS } from './files';
import type { NamedFile } from './named-files';
import { parseRequirement, type Listed } from './requirement';
import type { Stated } from './toml-requirements';

export type SetupCfg = {
  /** False where the file only holds the settings of linters and the like. */
  readonly isProject: boolean;
  readonly name: string | null;
  readonly version: string | null;
  readonly python: readonly Stated[];
  readonly requirements: readonly Listed[];
  readonly namedFiles: readonly NamedFile[];
};

type Section = Map<string, Stated[]>;

/** Each option's value, line by line. A line continues an option if it is indented deeper. */
function sectionsOf(text: string): Map<string, Section> {
  const sections = new Map<string, Section>();
  let section: Section = new Map();
  let option: { indent: number; lines: Stated[] } | undefined;
  for (const [index, content] of text.split('\n').entries()) {
    const value = content.trim();
    const indent = content.search(/\S/);
    const line = index + 1;
    const separator = value.search(/[=:]/);
    if (value === '' || /^[#;]/.test(value)) continue;
    if (option && indent > option.indent) option.lines.push({ value, line });
    else if (value.startsWith('[')) {
      [section, option] = [new Map<string, Stated[]>(), undefined];
      sections.set(value.slice(1, value.indexOf(']')), section);
    } else if (separator > 0) {
      const first = value.slice(separator + 1).trim();
      option = { indent, lines: first ? [{ value: first, line }] : [] };
      section.set(value.slice(0, separator).trim(), option.lines);
    }
  }
  return sections;
}

// These take their value from code or from another file.
const INDIRECT = /^(attr|file):|%\(/;

function requirementsIn(lines: readonly Stated[], scope: Scope, group: string | null): Listed[] {
  return lines
    .filter(({ value }) => !INDIRECT.test(value))
    .flatMap(({ value, line }) => {
      const [text = ''] = value.split(/\s#/, 1);
      // On one line, a semicolon separates requirements, unless a marker follows it.
      const parts = lines.length === 1 && !/["']/.test(text) ? text.split(';') : [text];
      return parts.flatMap((part) => parseRequirement(part, line) ?? []);
    })
    .map((requirement) => ({ ...requirement, scope, group }));
}

function filesIn(lines: readonly Stated[], scope: Scope, group: string | null): NamedFile[] {
  const paths = /^file:(.*)/.exec(lines.map(({ value }) => value).join(''))?.[1]?.split(',') ?? [];
  return paths.map((path) => ({ path: path.trim(), scope, group, line: lines[0]?.line ?? 1 }));
}

export const setupCfg = textFormat<SetupCfg>('setup-cfg', MANIFESTS['setup-cfg'], (text) => {
  const sections = sectionsOf(text);
  const option = (section: string, key: string): Stated[] =>
    sections.get(section)?.get(key) ?? sections.get(section)?.get(key.replace('_', '-')) ?? [];
  const literal = (section: string, key: string): Stated[] =>
    option(section, key).filter(({ value }, at) => at === 0 && !INDIRECT.test(value));
  return ok({
    isProject: sections.has('options') || option('metadata', 'name').length > 0,
    name: literal('metadata', 'name')[0]?.value ?? null,
    version: literal('metadata', 'version')[0]?.value ?? null,
    python: literal('options', 'python_requires'),
    namedFiles: [
      ...filesIn(option('options', 'install_requires'), 'runtime', null),
      ...[...(sections.get('options.extras_require') ?? [])].flatMap(([extra, lines]) =>
        filesIn(lines, 'optional', extra),
      ),
    ],
    requirements: [
      ...requirementsIn(option('options', 'install_requires'), 'runtime', null),
      ...requirementsIn(option('options', 'tests_require'), 'dev', null),
      ...[...(sections.get('options.extras_require') ?? [])].flatMap(([extra, lines]) =>
        requirementsIn(lines, 'optional', extra),
      ),
    ],
  });
});
