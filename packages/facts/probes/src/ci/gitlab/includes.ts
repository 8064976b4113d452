import { compileGlobs } from '@codegenie/path-patterns';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import { textsIn } from '../written';
import { gitlabDocument, type Document, type Item } from './document';
import { filled, type Input } from './inputs';

/** A file is here once for each set of inputs that it is included with. */
export type Documents = readonly (readonly [file: string, document: Document])[];

/** GitLab's own limit. */
const MOST_INCLUDES = 150;

/** A local include starts at the repository's root. Its `**.yml` reaches into folders, and `**\/` needs one. */
async function pathsOf(include: string, files: ProbeFiles): Promise<readonly string[]> {
  const path = posix.normalize(`/${include}`).slice(1);
  if (!path.includes('*')) return path !== '' && (await files.follow(path)) ? [path] : [];
  const glob = path.replace(/\*\*\/?/g, (stars) => (stars === '**' ? '**/*' : '*/**/'));
  return files.list().filter(compileGlobs([glob]));
}

function inFile(inputs: readonly Input[], file: string): Input[] {
  return inputs.map(({ name, values }) => ({
    name,
    values: values.map((one) => ({ file, ...one })),
  }));
}

function withInputs(document: Document, inputs: readonly Input[]): Document {
  if (inputs.length === 0) return document;
  const text = (written: string): string =>
    filled({ text: written, line: 0 }, inputs)[0]?.text ?? written;
  const item = (one: Item): Item[] =>
    'text' in one ? filled(one, inputs) : [{ reference: one.reference.map(text) }];
  return {
    ...document,
    name: document.name && text(document.name),
    includes: document.includes.map((include) => ({
      line: include.line,
      text: text(include.text),
      inputs: include.inputs.map(({ name, values }) => ({
        name,
        values: values.flatMap((value) => filled(value, inputs)).slice(0, MOST_INCLUDES),
      })),
    })),
    definitions: document.definitions.map(({ name, line, fields }) => ({
      name: text(name),
      line,
      fields: fields.map(({ key, items }) => ({ key, items: items.flatMap(item) })),
    })),
  };
}

/** Each file comes after those that it includes. */
export async function readDocuments(
  root: string,
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Documents> {
  const documents: Documents[number][] = [];
  const seen = new Set<string>();
  async function visit(file: string, given: readonly Input[]): Promise<void> {
    const key = JSON.stringify([file, given.map(({ name, values }) => [name, textsIn(values)])]);
    if (seen.has(key) || seen.size > MOST_INCLUDES) return;
    seen.add(key);
    await files.follow(file);
    const parsed = await files.parse(file, gitlabDocument);
    if (!parsed.ok && !warnings.some((one) => one.file === file)) warnings.push(parsed.problem);
    if (!parsed.ok || !parsed.value) return;
    const document = withInputs(parsed.value, [...given, ...inFile(parsed.value.defaults, file)]);
    for (const { text, line, inputs } of document.includes.slice(0, MOST_INCLUDES)) {
      if (/^https?:|\$/.test(text)) continue;
      const paths = await pathsOf(text, files);
      if (paths.length === 0 && !text.includes('*'))
        warnings.push({
          code: 'MISSING_INCLUDE',
          message: 'it includes a file that is not in the repository',
          file,
          line,
        });
      for (const path of paths) await visit(path, inFile(inputs, file));
    }
    documents.push([file, document]);
  }
  await visit(root, []);
  return documents;
}
