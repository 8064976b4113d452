// What a Gradle build says beyond its dependencies: plugins, platforms and resolution rules.
import type { Span } from '@codegenie/lockfiles';
import { posix } from 'node:path';
import { mappingIn, mappingOf, stringOf, type Mapping } from '../documents';
import { textBefore } from '../edit/ranges';
import type { Files } from '../files';
import { isBelow } from '../paths';
import type { Rival } from '../text/manager';

const SCRIPTS = ['**/*.gradle', '**/*.gradle.kts'];
const COORDINATES = /"([\w.-]+:[\w.-]+):\$\{?([\w.]+)\}?"/g;
const PLUGIN = /\bid\s*\(?\s*["']([\w.-]+)["']\s*\)?\s*\.?version\s*\(?\s*(?:"\$\{?)?([\w.]+)/g;
const COMMENT = /^[ \t]*(?:\/\/.*|\/\*[^]*?(?:\*\/|$(?![^])))/gm;
const RULE = /\buse(?:Version|Target)\b\s*\(?\s*(["'][^"'\n]*["']|[\w.]+)/g;

/** A plugin is published under a name that is made from its id. */
function markerOf(id: string): string {
  return `${id}:${id}.gradle.plugin`;
}

/** The variable, property or catalog key whose value is at `span`. */
function variableAt(span: Span, files: Files): string | undefined {
  const { file } = span;
  const before = textBefore(span, files);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (file.endsWith('.toml')) return /^[ \t]*["']?([\w.-]+)["']?\s*=/.exec(line)?.[1];
  if (file.endsWith('.properties')) return /(\w+)\s*[=:]\s*$/.exec(line)?.[1];
  const name = /(\w+)["'\]]*\s*(?::\s*String\s*)?[=:,]\s*["']$/.exec(line)?.[1];
  // That is an argument, as in `name: 'a', version: '1'`.
  return name === 'version' ? undefined : name;
}

/** The code of the scripts that see this variable: not of one that has its own by that name. */
function scriptsSeeing(variable: string, home: string, files: Files): string[] {
  const shadows = new RegExp(`\\b(?:def|val|var) ${variable}\\s*(?::\\s*String\\s*)?=`);
  return files
    .list(...SCRIPTS)
    .filter((file) => isBelow(posix.dirname(home), file))
    .flatMap((file) => {
      const code = files.text(file).replace(COMMENT, '');
      return file === home || !shadows.test(code) ? code : [];
    });
}

function usersInCatalog({ libraries, plugins }: Mapping, key: string): string[] {
  return [libraries, plugins]
    .flatMap((table) => Object.values(mappingOf(table)).map(mappingOf))
    .filter(({ version }) => mappingOf(version).ref === key)
    .map(({ id, module, group, name }) => {
      const plugin = stringOf(id);
      if (plugin !== undefined) return markerOf(plugin);
      return stringOf(module) ?? [group, name].map(stringOf).join(':');
    });
}

export function usersInGradle(span: Span, files: Files): string[] {
  const variable = variableAt(span, files);
  if (variable === undefined) return [];
  if (span.file.endsWith('.toml'))
    return usersInCatalog(mappingIn(files, '.', span.file), variable);
  const scripts = scriptsSeeing(variable, span.file, files);
  const namesBy = (pattern: RegExp): string[] =>
    scripts
      .flatMap((code) => [...code.matchAll(pattern)])
      .flatMap(([, name = '', used = '']) => (used.split('.').at(-1) === variable ? name : []));
  return [...namesBy(COORDINATES), ...namesBy(PLUGIN).map(markerOf)];
}

/** A rule's condition is code. It is taken to be about a package if it names its group or artifact. */
export function rivalRules(name: string, span: Span, before: Files, files: Files): Rival[] {
  const variable = variableAt(span, before);
  return files.list(...SCRIPTS).flatMap((file) => {
    const text = files.text(file);
    let previous = 0;
    return [...text.matchAll(RULE)].flatMap(({ 0: call, 1: argument = '', index }) => {
      const start = Math.max(previous, text.lastIndexOf('eachDependency', index));
      previous = index + call.length;
      const words = text.slice(start, previous).match(/(?<=["':])[\w.-]+(?=["':])/g) ?? [];
      const isAbout = words.some(
        (word) => name.split(':').includes(word) || name.startsWith(`${word}.`),
      );
      const version = argument.replace(/^["'](?:.*:)?|["']$/g, '');
      if (!isAbout || (variable && /\w+(?=\}?$)/.exec(version)?.[0] === variable)) return [];
      const line = text.slice(0, index).split('\n').length;
      return { what: `The resolution rule at ${file}:${line}`, version };
    });
  });
}
