// The declarations that only TypeScript has.
import { type Declaration, type Term, Flag, instance } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { access } from './expressions';
import { annotationOf, declareTypeParameters, exportFlags, readFunction } from './functions';
import { type NodeOf, type Walker, nameOf } from './walker';

export function readSignatures(walker: Walker, owner: Declaration, members: readonly Node[]): Term {
  walker.members(owner, () => {
    for (const node of members) {
      const flags = owner.flags & Flag.exported;
      const key = 'key' in node ? node.key : null;
      const name = nameOf(key, 'computed' in node && node.computed) ?? '';
      if (name === '') walker.visit(key);
      const place = walker.placeOf(node, key);
      if (node.type === 'TSMethodSignature')
        readFunction(
          walker,
          walker.declare(
            'method',
            name,
            place,
            flags | (node.kind === 'method' ? 0 : Flag.accessor),
          ),
          node,
        );
      else if (node.type === 'TSCallSignatureDeclaration')
        readFunction(walker, walker.declare('method', '()', place, Flag.implicit), node);
      else if (node.type === 'TSConstructSignatureDeclaration')
        readFunction(walker, walker.declare('method', 'new ()', place, Flag.implicit), node);
      else if (node.type === 'TSIndexSignature')
        walker.declare('field', '__entry__', place, Flag.implicit).type = annotationOf(
          walker,
          node,
        );
      else if (node.type === 'TSPropertySignature') {
        const field = walker.declare(
          'field',
          name,
          place,
          owner.name === '' ? Flag.implicit : flags,
        );
        field.type = walker.body(field, () => annotationOf(walker, node));
      }
    }
  });
  return { op: 'declared', declaration: owner };
}

export function declareAlias(walker: Walker, node: NodeOf<'TSTypeAliasDeclaration'>): Term {
  const type = node.typeAnnotation;
  const isLiteral = type.type === 'TSTypeLiteral';
  const flags = exportFlags(walker, node) | (isLiteral ? Flag.abstract : Flag.alias);
  const declaration = walker.declare(
    'type',
    node.id.name,
    walker.placeOf(node, node.id, isLiteral ? type : null),
    flags,
  );
  walker.body(declaration, () => {
    declareTypeParameters(walker, declaration, node);
    if (isLiteral) readSignatures(walker, declaration, type.members);
    else declaration.type = walker.visit(type);
  });
  return { op: 'declared', declaration };
}

export function declareInterface(walker: Walker, node: NodeOf<'TSInterfaceDeclaration'>): Term {
  const declaration = walker.declare(
    'interface',
    node.id.name,
    walker.placeOf(node, node.id, node.body),
    exportFlags(walker, node),
  );
  return walker.body(declaration, () => {
    declareTypeParameters(walker, declaration, node);
    declaration.supertypes = node.extends.map((one) =>
      instance(
        access(walker, one.expression, 'extend'),
        walker.visitAll(one.typeArguments?.params),
      ),
    );
    return readSignatures(walker, declaration, node.body.body);
  });
}

export function declareEnum(walker: Walker, node: NodeOf<'TSEnumDeclaration'>): undefined {
  const flags = exportFlags(walker, node);
  const declaration = walker.declare(
    'enum',
    node.id.name,
    walker.placeOf(node, node.id, node.body),
    flags,
  );
  const { members } = node.body;
  const constants = walker.members(declaration, () =>
    members.map((one) => {
      const place = walker.placeOf(one, one.id, one.initializer);
      const own = Flag.static | (flags & Flag.exported);
      const constant = walker.declare('constant', nameOf(one.id) ?? '', place, own);
      constant.type = walker.builtin('String');
      return constant;
    }),
  );
  const computed = members.flatMap(({ initializer }) =>
    initializer && initializer.type !== 'Literal' ? initializer : [],
  );
  if (computed.length === 0) return;
  // A value can name the other members without their enum.
  walker.body(declaration, () => {
    for (const one of constants)
      walker.declare('import', one.name, walker.placeOf(node, null)).type = {
        op: 'declared',
        declaration: one,
      };
    walker.visitAll(computed);
  });
}

export function declareModule(walker: Walker, node: NodeOf<'TSModuleDeclaration'>): undefined {
  // `declare module 'a'` and `declare global` add to something else, and are no definitions.
  const isOwn = node.id.type === 'Identifier' && node.kind !== 'global';
  const flags = isOwn ? exportFlags(walker, node) : Flag.hidden | Flag.implicit;
  const declaration = walker.declare(
    node.kind === 'global' ? 'namespace' : 'module',
    isOwn ? (nameOf(node.id) ?? '') : '',
    walker.placeOf(node, node.id, node.body),
    flags,
  );
  // An import in there does not make the file a module.
  const { isModule } = walker;
  const first = walker.declarations.length;
  walker.members(declaration, () => walker.visitAll(node.body?.body));
  walker.isModule = isModule;
  if (node.kind !== 'global') return;
  for (const one of walker.declarations.slice(first))
    if (one.parent === declaration) one.flags |= Flag.shared | Flag.global;
}
