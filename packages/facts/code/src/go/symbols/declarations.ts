import { Flag, instance, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { valuesFor } from './statements';
import { declareTypeParameters, flagsOf, nameIn, readMembers, readSignature } from './types';

const TEST = /^(?:Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;

/** By convention, a package is named after its path's last part, less a version and a `go-`. */
function packageNameOf(path: string): string {
  const [last = ''] = path
    .replace(/[/.]v\d+$/, '')
    .split('/')
    .slice(-1);
  return last.replace(/^go-|[-.]go$/g, '').replace(/\W/g, '');
}

const importSpec: Handler = (walker, node) => {
  const path = node.get('path')?.text.slice(1, -1) ?? '';
  const given = node.get('name')?.text;
  const name = given === '.' ? '*' : (given ?? packageNameOf(path));
  walker.declare('import', name, placeOf(node, undefined)).type = walker.module(path);
  return undefined;
};

export function readFunction(
  walker: Walker,
  declaration: Declaration,
  node: SyntaxNode,
  enter?: () => void,
): void {
  walker.body(declaration, () => {
    enter?.();
    readSignature(walker, declaration, node);
    walker.returning(declaration.type, () => walker.visit(node.get('body')));
  });
}

const functionDeclaration: Handler = (walker, node) => {
  const name = node.get('name');
  const text = name?.text ?? '';
  const parameters = node.get('parameters')?.text ?? '';
  const isTest =
    TEST.test(text) &&
    (text.startsWith('Example') ? parameters === '()' : parameters.includes('testing.'));
  const flags = flagsOf(text) | (isTest ? Flag.test : 0) | (text === 'init' ? Flag.hidden : 0);
  readFunction(
    walker,
    walker.declare('function', text, placeOf(node, name, node.get('body')), flags),
    node,
  );
  return undefined;
};

/** A method extends its receiver's type, which another file of the package may declare. */
const methodDeclaration: Handler = (walker, node) => {
  const receiver = node.get('receiver')?.children[0];
  const stated = receiver?.get('type');
  const type = nameIn(stated);
  const name = node.get('name');
  if (!type || !name) return undefined;
  const extension = walker.declare('extension', type.text, placeOf(node, type));
  const target = walker.name(type.text, type.start, 'type');
  walker.members(extension, () => {
    const generic = stated?.type === 'generic_type' ? stated : stated?.ofType('generic_type');
    extension.typeParameters = (generic?.get('type_arguments')?.children ?? []).map((one) => ({
      op: 'declared',
      declaration: walker.declare('type_parameter', one.text, placeOf(one, one)),
    }));
    const self = instance(
      target,
      extension.typeParameters.map((one) => instance(one)),
    );
    extension.type = self;
    const method = walker.declare(
      'method',
      name.text,
      placeOf(node, name, node.get('body')),
      flagsOf(name.text),
    );
    readFunction(walker, method, node, () => walker.local(receiver?.get('name')?.text ?? '', self));
  });
  return undefined;
};

function declareType(walker: Walker, spec: SyntaxNode, comment: string | undefined): void {
  const name = spec.get('name');
  const type = spec.get('type');
  if (!name || !type) return;
  const kind =
    type.type === 'struct_type' ? 'struct' : type.type === 'interface_type' ? 'interface' : 'type';
  const isAlias = spec.type === 'type_alias' && kind === 'type';
  const signature = `type ${kind === 'type' ? spec.text : `${spec.source.slice(spec.start, type.start)}${kind}`}`;
  const place = { ...placeOf(spec, name), signature, comment };
  const declaration = walker.declare(
    kind,
    name.text,
    place,
    flagsOf(name.text) | (isAlias ? Flag.alias : 0),
  );
  walker.members(declaration, () => {
    declareTypeParameters(walker, declaration, spec);
    if (kind !== 'type') readMembers(walker, declaration, type);
    else if (isAlias) declaration.type = walker.visit(type);
    else declaration.supertypes = [walker.visit(type)];
  });
}

/** A constant with no value repeats the one before it, and so has its type. */
const valueDeclaration: Handler = (walker, node) => {
  const keyword = node.type === 'const_declaration' ? 'const' : 'var';
  let before: Term[] = [];
  for (const spec of (node.ofType('var_spec_list') ?? node).children) {
    const names = spec.all('name');
    const value = spec.get('value');
    const declarations = (walker.isAmongMembers ? names : []).map((name) => {
      const signature = `${keyword} ${name.text} ${spec.get('type')?.text.split('{', 1)[0] ?? ''}`;
      const place = { ...placeOf(spec, name), signature, comment: spec.comment ?? node.comment };
      const flags = flagsOf(name.text) | (name.text === '_' ? Flag.implicit : 0);
      return walker.declare(keyword === 'const' ? 'constant' : 'variable', name.text, place, flags);
    });
    const read = (): Term[] => {
      const type = spec.get('type') && walker.visit(spec.get('type'));
      const values = valuesFor(walker, names.length, value, type);
      return type ? names.map(() => type) : value ? values : before;
    };
    const types = declarations[0] ? walker.body(declarations[0], read) : read();
    types.forEach((type, at) => {
      const declaration = declarations[at];
      if (declaration) declaration.type = type;
      else walker.local(names[at]?.text ?? '', type);
    });
    before = types;
  }
  return undefined;
};

export const DECLARATIONS: Handlers = {
  package_clause(walker, node): undefined {
    walker.file.name = node.children[0]?.text ?? '';
  },
  import_spec: importSpec,
  function_declaration: functionDeclaration,
  method_declaration: methodDeclaration,
  const_declaration: valueDeclaration,
  var_declaration: valueDeclaration,
  type_declaration(walker, node): undefined {
    for (const spec of node.children) declareType(walker, spec, spec.comment ?? node.comment);
  },
};
