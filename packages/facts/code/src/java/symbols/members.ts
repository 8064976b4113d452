// Methods, constructors, fields and an enum's constants.
import { callOf, Flag, instance, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler } from '../../syntax/walker';
import {
  anonymousClass,
  components,
  declareParameters,
  declareTypeParameters,
  flagsOf,
  headOf,
} from './declarations';
import { readDerivedQuery } from './derived-queries';
import { addArguments } from './expressions';
import { withDimensions } from './types';

const fields = new WeakMap<SyntaxNode, readonly Declaration[]>();

/** What `field` declared for this node. */
export function fieldsIn(node: SyntaxNode): readonly Declaration[] {
  return fields.get(node) ?? [];
}

export const enumConstant: Handler = (walker, node) => {
  const { owner } = walker;
  const name = node.get('name');
  const body = node.get('body');
  const place = headOf(node, name, node.get('arguments') ?? body);
  const constant = walker.declare('constant', name?.text ?? '', place, Flag.static | Flag.exported);
  const type = instance({ op: 'declared', declaration: owner });
  constant.type = type;
  walker.body(constant, () => {
    walker.visit(node.ofType('modifiers'));
    const use = node.get('arguments') ? 'construct' : 'none';
    addArguments(walker, callOf(walker.freeName(owner.name, place.at, use), 'new'), node);
    if (body) anonymousClass(walker, body, type);
  });
  return undefined;
};

export const method: Handler = (walker, node) => {
  const { owner } = walker;
  const name = node.get('name');
  const body = node.get('body');
  const isConstructor = node.type.includes('constructor');
  const flags =
    flagsOf(walker, node) | (body ? 0 : Flag.abstract) | (isConstructor ? Flag.hidden : 0);
  const kind = isConstructor ? 'constructor' : 'method';
  const declaration = walker.declare(kind, name?.text ?? '', headOf(node, name, body), flags);
  walker.body(declaration, () => {
    walker.visit(node.ofType('modifiers'));
    if (name && !body) readDerivedQuery(walker, owner, name);
    declareTypeParameters(walker, declaration, node);
    declaration.type = withDimensions(walker, walker.visit(node.get('type')), node);
    declareParameters(walker, declaration, node.get('parameters'));
    // A compact constructor has the record's components.
    if (node.type.startsWith('compact')) declaration.parameters = components.get(owner) ?? [];
    walker.visitAll([node.ofType('throws'), node.get('value')].filter((one) => one !== undefined));
    walker.returning(declaration.type, () => walker.visit(body));
  });
  return undefined;
};

export const field: Handler = (walker, node) => {
  const isConstant =
    node.type === 'constant_declaration' ||
    /static\s+final/.test(node.ofType('modifiers')?.ownText ?? '');
  const flags = flagsOf(walker, node) | (isConstant ? Flag.static : 0);
  const declared: Declaration[] = [];
  fields.set(node, declared);
  const head = headOf(node, undefined, undefined);
  const stated = node.source.slice(head.headStart, node.get('type')?.end);
  let type: Term | undefined;
  for (const declarator of node.all('declarator')) {
    const name = declarator.get('name');
    const value = declarator.get('value');
    const declaration = walker.declare(
      isConstant ? 'constant' : 'field',
      name?.text ?? '',
      { ...head, at: name?.start ?? head.at, signature: `${stated} ${name?.text ?? ''}` },
      flags,
    );
    declared.push(declaration);
    walker.body(declaration, () => {
      if (!type) walker.visit(node.ofType('modifiers'));
      type ??= walker.visit(node.get('type'));
      declaration.type = withDimensions(walker, type, declarator);
      walker.visit(value, declaration.type);
    });
  }
  return undefined;
};
