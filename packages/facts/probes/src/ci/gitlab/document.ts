// One file, cut down to what jobs are made of. The values of variables are left behind.
import { ok } from '@codegenie/errors';
import {
  at,
  entriesOf,
  itemsOf,
  keysOf,
  oneOrMany,
  parseYamlDocuments,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { textReader } from '@codegenie/probe-kit';
import { variablesIn } from '../job';
import { cellsOf } from '../matrix';
import {
  allTextsIn,
  flattened,
  shortOrLong,
  textsIn,
  valuesOf,
  writtenIn,
  type Written,
} from '../written';
import { inputsIn, type Input } from './inputs';

/** A text, a matrix cell, or a `!reference` to a definition and one of its fields. */
export type Item = (Written & { axis?: string }) | { reference: string[] };

/** A top-level key. Its own value, where that is a list, is the field without a name. */
export type Definition = { name: string; line: number; fields: { key: string; items: Item[] }[] };

export type Include = Written & { inputs: Input[] };

export type Document = {
  name: string | null;
  triggers: string[];
  defaults: Input[];
  includes: Include[];
  /** The lines of the includes that lead out of the repository. */
  outsideIncludes: number[];
  definitions: Definition[];
};

const isReference = (node: Node): boolean => node.tag === '!reference';
const named = (names: string[]): Item[] => names.map((text) => ({ text, line: 0 }));

function listed(node: Node, read: (item: Node) => Item[]): Item[] {
  return flattened(node).flatMap((item) =>
    isReference(item) ? [{ reference: textsOf(item) }] : read(item),
  );
}

function calledBy(trigger: Node): Item[] {
  const included = oneOrMany(at(trigger, 'include')).map((one) => valuesOf(one)[0] ?? one);
  return [at(trigger, 'project') ?? trigger, ...included].flatMap(writtenIn);
}

const FIELDS = new Map<string, (node: Node) => Item[]>([
  ['extends', writtenIn],
  ['script', writtenIn],
  ['before_script', writtenIn],
  ['after_script', writtenIn],
  ['image', (node): Item[] => shortOrLong(node, 'name')],
  ['services', (node): Item[] => shortOrLong(node, 'name')],
  ['needs', (node): Item[] => shortOrLong(node, 'job')],
  ['variables', (node): Item[] => named([...keysOf(node), ...variablesIn(allTextsIn(node))])],
  ['secrets', (node): Item[] => named(keysOf(node))],
  ['parallel', (node): Item[] => itemsOf(at(node, 'matrix')).flatMap((axes) => cellsOf(axes))],
  ['trigger', calledBy],
  ['run', (node): Item[] => writtenIn(at(node, 'script'))],
]);

/** `inherit:default` and `inherit:variables`: `false` is the empty list, and `true` says nothing. */
function inheritance(node: Node): Definition['fields'] {
  return entriesOf(at(node, 'inherit'))
    .filter(([, value]) => textOf(value) !== 'true')
    .map(([key, value]) => ({
      key: `inherit:${key}`,
      items: named(itemsOf(value).flatMap(textsOf)),
    }));
}

function toDefinition(name: string, node: Node): Definition {
  const entries = node.kind === 'list' ? [['', node] as const] : entriesOf(node);
  const fields = entries.flatMap(([key, value]) => {
    // A hidden key may keep scripts under any name, for `!reference` to find.
    const read = FIELDS.get(key) ?? (name.startsWith('.') && value.kind === 'list' && writtenIn);
    return read ? [{ key, items: listed(value, read) }] : [];
  });
  return { name, line: node.line, fields: [...fields, ...inheritance(node)] };
}

/** The values of `$CI_PIPELINE_SOURCE` that rules let through. */
function triggersOf(root: Node): string[] {
  const holders = at(root, 'workflow', 'rules') ? [at(root, 'workflow')] : valuesOf(root);
  return holders
    .flatMap((holder) => flattened(at(holder, 'rules')))
    .filter((rule) => textOf(at(rule, 'when')) !== 'never')
    .flatMap((rule) => textsIn(writtenIn(at(rule, 'if'))))
    .flatMap((condition) => [
      ...Array.from(
        condition.matchAll(/\$CI_PIPELINE_SOURCE ?== ?["'](\w+)/g),
        ([, name = '']) => name,
      ),
      ...(/\$CI_COMMIT_(?:BRANCH|TAG)\b(?! ?== ?null)/.test(condition) ? ['push'] : []),
      ...(/\$CI_MERGE_REQUEST_I?ID\b(?! ?== ?null)/.test(condition) ? ['merge_request_event'] : []),
    ]);
}

const GLOBAL_FIELDS = /^(?:image|services|before_script|after_script|variables)$/;
const OTHER_KEYWORDS = /^(?:include|stages|types|cache|workflow|spec)$/;

const OWN_COMPONENT = /^\$\{?CI_SERVER_\w+\}?\/\$\{?CI_PROJECT_PATH\}?\/([\w.-]+)@\$\{?CI_COMMIT_/;

function includesIn(node: Node): Include[] {
  const inputs = inputsIn(at(node, 'inputs') ?? at(node, 'with'));
  const component = OWN_COMPONENT.exec(textOf(at(node, 'component')) ?? '')?.[1];
  // A component is one file or a folder, and a wildcard finds either without missing the other.
  const paths = component
    ? [`templates/${component}.yml*`, `templates/${component}/template.yml*`].map((text) => ({
        text,
        line: node.line,
      }))
    : shortOrLong(node, 'local');
  return paths.map((path) => ({ ...path, inputs }));
}

function leadsOutside(include: Node): boolean {
  return includesIn(include).every(({ text }) => /^https?:/.test(text));
}

function toDocument(root: Node, header: Node | undefined): Document {
  const entries = entriesOf(root).filter(([key]) => !OTHER_KEYWORDS.test(key));
  const globals = new Map(entries.filter(([key]) => GLOBAL_FIELDS.test(key)));
  return {
    name: textOf(at(root, 'workflow', 'name')) ?? null,
    triggers: triggersOf(root),
    defaults: inputsIn(at(header, 'spec', 'inputs'), 'default'),
    includes: oneOrMany(at(root, 'include')).flatMap(includesIn),
    outsideIncludes: oneOrMany(at(root, 'include'))
      .filter(leadsOutside)
      .map(({ line }) => line),
    definitions: [
      toDefinition('default', { kind: 'map', entries: globals, line: 1 }),
      ...entries.filter(([key]) => !globals.has(key)).map(([key, node]) => toDefinition(key, node)),
    ],
  };
}

export const gitlabDocument = textReader('gitlab', (text) => {
  const parsed = parseYamlDocuments(text);
  if (!parsed.ok) return parsed;
  // A `spec:` header may come first.
  const root = parsed.value.at(-1);
  return ok(root ? toDocument(root, parsed.value[0]) : null);
});
