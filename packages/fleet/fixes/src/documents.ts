// Settings and manifests as plain values. A file that is missing, broken or no mapping sets nothing.
import {
  parseJsonc,
  parseToml,
  parseXml,
  parseYaml,
  toPlain,
  type Plain,
  type XmlElement,
} from '@codegenie/parsers';
import { posix } from 'node:path';
import type { Files } from './files';

export type Mapping = Readonly<Record<string, Plain | undefined>>;

export function mappingOf(value: Plain | undefined): Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};
}

export function stringOf(value: Plain | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

const PARSERS = { '.toml': parseToml, '.yaml': parseYaml, '.yml': parseYaml };

export function parseMapping(name: string, text: string): Mapping {
  const parse =
    Object.entries(PARSERS).find(([ending]) => name.endsWith(ending))?.[1] ?? parseJsonc;
  const parsed = parse(text);
  return parsed.ok ? mappingOf(toPlain(parsed.value)) : {};
}

export function textIn(files: Files, folder: string, name: string): string {
  const file = posix.join(folder, name);
  return files.has(file) ? files.text(file) : '';
}

export function mappingIn(files: Files, folder: string, name: string): Mapping {
  return parseMapping(name, textIn(files, folder, name));
}

export function only(mapping: Mapping, keys: readonly string[]): Mapping {
  return Object.fromEntries(Object.entries(mapping).filter(([key]) => keys.includes(key)));
}

export function without(mapping: Mapping, keys: readonly string[]): Mapping {
  return Object.fromEntries(Object.entries(mapping).filter(([key]) => !keys.includes(key)));
}

/** The `key=value` lines of an `.npmrc`, and the `key "value"` lines of a `.yarnrc`. */
export function rcLines(text: string): [key: string, value: string][] {
  const unquoted = (word: string): string => word.replace(/^(["'])(.*)\1$/, '$2');
  return text.split(/\r\n?|\n/).flatMap((line): [string, string][] => {
    const [, key, value = ''] = /^([^\s;#=[][^\s=]*)(?:\s*=\s*|\s+)(.*)$/.exec(line.trim()) ?? [];
    return key === undefined ? [] : [[unquoted(key), unquoted(value.replace(/\s+[;#].*/, ''))]];
  });
}

export function listOf(value: Plain | undefined): readonly Plain[] {
  return Array.isArray(value) ? value : [];
}

export function stringsOf(value: Plain | undefined): string[] {
  return listOf(value).filter((one) => typeof one === 'string');
}

/** The mapping that these keys lead to. */
export function tableAt(mapping: Mapping, ...keys: string[]): Mapping {
  return keys.reduce((current, key) => mappingOf(current[key]), mapping);
}

export function xmlIn(text: string | Uint8Array): XmlElement | undefined {
  const parsed = parseXml(text);
  return parsed.ok ? parsed.value : undefined;
}
