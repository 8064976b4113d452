// Structs, enums, traits, `impl` blocks, aliases and constants.
import {
  Flag,
  instance,
  UNKNOWN,
  type Declaration,
  type Kind,
  type Term,
} from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { readFormattedFields } from './attributes';
import { flagsOf, readItems } from './modules';
import { lastNameOf, textOf } from './paths';
import { namedType } from './types';

const aliased = new WeakMap<SyntaxNode, Term>();

export function declareTypeParameters(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  const parameters = (node.get('type_parameters')?.children ?? []).filter(
    ({ type }) => type === 'type_parameter' || type === 'const_parameter',
  );
  owner.typeParameters = parameters.map((one) => ({
    op: 'declared',
    declaration: walker.declare('type_parameter', textOf(one.get('name')), placeOf(one, undefined)),
  }));
  for (const one of [...parameters, ...(node.ofType('where_clause')?.children ?? [])]) {
    const bounds = (one.get('bounds')?.children ?? [])
      .filter(({ type }) => type !== 'lifetime' && type !== 'removed_trait_bound')
      .map((bound) => namedType(walker, bound, 'type'));
    walker.visit(one.get('left') ?? one.get('default_type') ?? one.get('type'));
    const bounded = walker.peek(textOf(one.get('name') ?? one.get('left')));
    if (typeof bounded === 'object' && bounded.kind === 'type_parameter')
      bounded.supertypes.push(...bounds);
  }
}

function declareType(walker: Walker, kind: Kind, node: SyntaxNode, flags: number): Declaration {
  const name = node.get('name');
  const body = node.get('body');
  const place = placeOf(node, name, body?.type.startsWith('ordered') ? undefined : body);
  const type = walker.declare(kind, textOf(name), place, flags);
  walker.members(type, () => {
    declareTypeParameters(walker, type, node);
    type.supertypes = (node.get('bounds')?.children ?? [])
      .filter((bound) => bound.type !== 'lifetime' && bound.type !== 'removed_trait_bound')
      .map((bound) => namedType(walker, bound, 'extend'));
    if (body?.type.startsWith('ordered')) walker.visit(body);
    else readItems(walker, body);
    readFormattedFields(walker, type, node);
  });
  return type;
}

function typeItem(kind: Kind): Handler {
  // The library writes its types as traits, so that each is one declaration.
  return (walker, node) =>
    void declareType(walker, walker.isLibrary ? 'struct' : kind, node, flagsOf(node));
}

/** One with fields is a struct that extends its enum. */
const variant: Handler = (walker, node) => {
  const { owner } = walker;
  const own = instance(
    { op: 'declared', declaration: owner },
    owner.typeParameters.map((one) => instance(one)),
  );
  const flags = Flag.static | (owner.flags & Flag.exported);
  const name = node.get('name');
  const value = node.get('value');
  if (node.get('body')) declareType(walker, 'struct', node, flags).supertypes = [own];
  else walker.declare('constant', textOf(name), placeOf(node, name, value), flags).type = own;
  walker.visit(value);
  return undefined;
};

/** `T::LIMIT` names a trait's constant, and gives that of an implementation. */
function associatedFlags({ owner }: Walker, node: SyntaxNode): number {
  const implementsTrait = owner.kind === 'extension' && owner.supertypes.length > 0;
  return flagsOf(node) | (implementsTrait ? Flag.override : 0);
}

function valueItem(kind: Kind): Handler {
  return (walker, node) => {
    const name = node.get('name');
    const value = node.get('value');
    const declaration = walker.declare(
      kind,
      textOf(name),
      placeOf(node, name, value),
      associatedFlags(walker, node),
    );
    walker.body(declaration, () => {
      declaration.type = walker.visit(node.get('type'));
      walker.visit(value, declaration.type);
    });
    return undefined;
  };
}

/** A type has the methods of its `Deref` target, and the library's `Iterator` takes its `Item`. */
function impliedBy(walker: Walker, node: SyntaxNode): Term[] | undefined {
  const trait = node.get('trait');
  const alias = node.get('body')?.ofType('type_item');
  const type = (alias && aliased.get(alias)) ?? UNKNOWN;
  if (trait && lastNameOf(trait) === 'Deref') return [type];
  return trait?.text === 'Iterator' ? [walker.builtin('Iterator', [type])] : undefined;
}

function nameOfBlock(node: SyntaxNode, type: SyntaxNode): string {
  const name =
    type.type === 'array_type' || type.get('type')?.type === 'array_type'
      ? 'Vec'
      : lastNameOf(type);
  const isBlanket = node.get('type_parameters')?.children.some((one) => lastNameOf(one) === name);
  // A blanket implementation belongs to no one type, so it goes by its trait.
  return isBlanket ? lastNameOf(node.get('trait') ?? type) : name === 'str' ? 'String' : name;
}

/** The member that stands for what `.await` makes of a future of the repository's own. */
export const AWAITED = '__awaited__';

function declareAwaited(walker: Walker, block: SyntaxNode): void {
  const output = block.get('body')?.children.find((one) => one.get('name')?.text === 'Output');
  if (!output) return;
  const field = walker.declare('field', AWAITED, placeOf(output, undefined), Flag.implicit);
  field.type = aliased.get(output);
}

const implementation: Handler = (walker, node) => {
  const type = node.get('type');
  const trait = node.get('trait');
  if (!type) return undefined;
  const block = walker.declare('extension', nameOfBlock(node, type), placeOf(node, type));
  walker.members(block, () => {
    declareTypeParameters(walker, block, node);
    block.type = namedType(walker, type, 'type');
    if (trait) block.supertypes = [namedType(walker, trait, 'extend')];
    readItems(walker, node.get('body'));
    block.supertypes = impliedBy(walker, node) ?? block.supertypes;
    if (/\b(?:Into)?Future$/.test(trait?.text ?? '')) declareAwaited(walker, node);
  });
  return undefined;
};

export const ITEMS: Handlers = {
  struct_item: typeItem('struct'),
  union_item: typeItem('struct'),
  enum_item: typeItem('enum'),
  trait_item: typeItem('interface'),
  associated_type: typeItem('type'),
  enum_variant: variant,
  impl_item: implementation,
  const_item: valueItem('constant'),
  static_item: valueItem('variable'),
  field_declaration: valueItem('field'),
  ordered_field_declaration_list(walker, node): undefined {
    node.all('type').forEach((type, at) => {
      const field = walker.declare('field', String(at), placeOf(type, undefined), Flag.implicit);
      field.type = walker.visit(type);
    });
  },
  type_item(walker, node): undefined {
    const name = node.get('name');
    const alias = walker.declare(
      'type',
      textOf(name),
      placeOf(node, name),
      flagsOf(node) | Flag.alias,
    );
    walker.body(alias, () => {
      declareTypeParameters(walker, alias, node);
      alias.type = walker.visit(node.get('type'));
      aliased.set(node, alias.type);
    });
  },
};
