import { ok } from '@codegenie/errors';
import { Flag } from '@codegenie/symbols/building';
import type { Comment, ParseResult, Program } from 'oxc-parser';
import type { SymbolReading } from '../../symbols/symbol-language';
import { COMPONENT_EXTENSIONS, componentOf } from '../components';
import { loadParser, optionsFor } from '../parser';
import { statedAliases } from '../stated-aliases';
import { ASSIGNMENTS } from './assignments';
import { CLASSES } from './classes';
import { OBJECTS } from './objects';
import { docCommentsOf } from './doc-comments';
import { declareDocumented } from './doc-declarations';
import { EXPRESSIONS } from './expressions';
import { FUNCTIONS } from './functions';
import { JSX } from './jsx';
import { readMarkup } from './markup';
import { addExportsToWhole, MODULES } from './modules';
import { recover, type Recovered } from './recovery';
import { sureAssignmentsIn } from './sure-assignments';
import { TYPES } from './types';
import { VARIABLES } from './variables';
import { Walker, type Handlers } from './walker';

interface Tree {
  readonly program: Program | undefined;
  readonly comments: readonly Comment[];
  readonly parsed?: ParseResult;
}

const HANDLERS: Handlers = {
  ...MODULES,
  ...VARIABLES,
  ...FUNCTIONS,
  ...CLASSES,
  ...OBJECTS,
  ...ASSIGNMENTS,
  ...EXPRESSIONS,
  ...JSX,
  ...TYPES,
};

async function parseCode(code: string, extension: string): Promise<Recovered<Tree>> {
  const parse = await loadParser();
  const options = optionsFor(extension);
  function attempt(text: string): Tree | number {
    const parsed = parse('', text, options);
    // After a slip such as a misplaced `return` the parser goes on. When it gives up, the tree is empty.
    const gaveUp = parsed.errors.length > 0 && parsed.program.body.length === 0;
    return gaveUp
      ? (parsed.errors.at(-1)?.labels[0]?.start ?? 0)
      : { program: parsed.program, comments: parsed.comments, parsed };
  }
  const tree = attempt(code);
  if (typeof tree !== 'number') return { tree, blanked: [] };
  const flow = options.lang === 'jsx' ? (await import('../flow')).parseFlow(code) : tree;
  if (typeof flow !== 'number') return { tree: { program: flow, comments: [] }, blanked: [] };
  return (
    recover(code, tree, attempt) ?? {
      tree: { program: undefined, comments: [] },
      blanked: [[0, code.length]],
    }
  );
}

/** A declaration file exports all that it declares, unless it has a list of exports. */
function exportsAll(extension: string, program: Program | undefined): boolean {
  const isList = (node: Program['body'][number]): boolean =>
    node.type === 'TSExportAssignment' ||
    node.type === 'ExportAllDeclaration' ||
    (node.type === 'ExportNamedDeclaration' && !node.declaration) ||
    (node.type === 'ExportDefaultDeclaration' && node.declaration.type === 'Identifier');
  return extension.startsWith('.d.') && program?.body.some(isList) === false;
}

function markShared(walker: Walker, areAllExported: boolean): void {
  const exported = new Set(walker.exportedNames);
  for (const declaration of walker.membersOfFile()) {
    if (exported.has(declaration.name)) declaration.flags |= Flag.exported;
    if (!walker.isModule) declaration.flags |= Flag.shared | Flag.global;
    else if (areAllExported && declaration.kind !== 'import')
      declaration.flags |= Flag.shared | Flag.exported;
  }
}

export const read: SymbolReading['read'] = async (text, extension) => {
  const component = COMPONENT_EXTENSIONS.includes(extension)
    ? componentOf(text, extension)
    : undefined;
  const code = component?.code ?? text;
  const dialect = component?.extension ?? extension;
  const { tree, blanked } = await parseCode(code, dialect);
  const { comments } = tree;
  const { lang } = optionsFor(dialect);
  const docComments = lang === 'jsx' ? docCommentsOf(comments, await loadParser()) : [];
  const walker = new Walker(
    { text, dialect: lang, comments, docComments, hasStores: extension === '.svelte' },
    HANDLERS,
  );
  if (extension === '') walker.file.name = 'globalThis';
  declareDocumented(walker, docComments);
  walker.sureAssignments = sureAssignmentsIn(tree.program?.body ?? []);
  walker.visitAll(tree.program?.body);
  walker.docs.finish();
  addExportsToWhole(walker);
  if (component) {
    const place = { at: 0, start: 0, end: text.length, signature: '' };
    if (!walker.hasDefault)
      walker.declare('component', 'default', place, Flag.shared | Flag.exported);
    walker.isModule = true;
    readMarkup(walker, extension);
  }
  for (const span of blanked) walker.unparsed(...span);
  markShared(walker, exportsAll(extension, tree.program));
  const isConfig = extension.startsWith('.config.') && tree.parsed;
  return ok({ ...walker.finish(), shared: isConfig ? statedAliases(isConfig, code) : null });
};
