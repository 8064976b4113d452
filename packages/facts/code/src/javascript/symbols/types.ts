// TypeScript's types, each as the term for a value of it, and the declarations that only it has.
import {
  callOf,
  either,
  entryOf,
  Flag,
  instance,
  NOTHING,
  UNKNOWN,
} from '@codegenie/symbols/building';
import type { Declaration, Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { access } from './expressions';
import {
  annotationOf,
  awaited,
  declareTypeParameters,
  exportFlags,
  readFunction,
} from './functions';
import { nameOf, type Handlers, type NodeOf, type Walker } from './walker';

function readSignatures(walker: Walker, owner: Declaration, members: readonly Node[]): Term {
  walker.members(owner, () => {
    for (const node of members) {
      const flags = owner.flags & Flag.exported;
      const key = 'key' in node ? node.key : null;
      const name = nameOf(key, 'computed' in node && node.computed) ?? '';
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

function reference(walker: Walker, node: NodeOf<'TSTypeReference'>): Term {
  const given = walker.visitAll(node.typeArguments?.params);
  const [first = UNKNOWN] = given;
  const name = nameOf(node.typeName);
  if (name === 'Awaited') return awaited(first);
  if (name === 'ReturnType') return callOf(first);
  if (name === 'InstanceType') return instance(first);
  return instance(access(walker, node.typeName, 'type'), given);
}

function declareAlias(walker: Walker, node: NodeOf<'TSTypeAliasDeclaration'>): Term {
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

function declareInterface(walker: Walker, node: NodeOf<'TSInterfaceDeclaration'>): Term {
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

function declareEnum(walker: Walker, node: NodeOf<'TSEnumDeclaration'>): undefined {
  const flags = exportFlags(walker, node);
  const declaration = walker.declare(
    'enum',
    node.id.name,
    walker.placeOf(node, node.id, node.body),
    flags,
  );
  walker.members(declaration, () => {
    for (const one of node.body.members) {
      const place = walker.placeOf(one, one.id, one.initializer);
      walker.declare(
        'constant',
        nameOf(one.id) ?? '',
        place,
        Flag.static | (flags & Flag.exported),
      ).type = walker.builtin('String');
      walker.visit(one.initializer);
    }
  });
}

function declareModule(walker: Walker, node: NodeOf<'TSModuleDeclaration'>): undefined {
  // `declare module 'a'` and `declare global` add to something else, and are no definitions.
  const isOwn = node.id.type === 'Identifier' && node.kind !== 'global';
  const flags = isOwn ? exportFlags(walker, node) : Flag.hidden | Flag.implicit;
  const declaration = walker.declare(
    'module',
    isOwn ? (nameOf(node.id) ?? '') : '',
    walker.placeOf(node, node.id, node.body),
    flags,
  );
  walker.members(declaration, () => walker.visitAll(node.body?.body));
}

const text = (walker: Walker): Term => walker.builtin('String');
const number = (walker: Walker): Term => walker.builtin('Number');
const nothing = (): Term => NOTHING;

export const TYPES: Handlers = {
  TSTypeAliasDeclaration: declareAlias,
  TSInterfaceDeclaration: declareInterface,
  TSEnumDeclaration: declareEnum,
  TSModuleDeclaration: declareModule,
  TSTypeAnnotation: (walker, node) => walker.visit(node.typeAnnotation),
  TSTypeReference: reference,
  TSUnionType: (walker, { types }) => either(walker.visitAll(types)),
  TSIntersectionType: (walker, { types }) => ({ op: 'both', terms: walker.visitAll(types) }),
  TSArrayType: (walker, { elementType }) => walker.builtin('Array', [walker.visit(elementType)]),
  TSTupleType: (walker, { elementTypes }) => ({
    op: 'tuple',
    terms: walker.visitAll(elementTypes),
  }),
  TSNamedTupleMember: (walker, { elementType }) => walker.visit(elementType),
  TSOptionalType: (walker, node) => walker.visit(node.typeAnnotation),
  TSTypeLiteral: (walker, node) =>
    readSignatures(
      walker,
      walker.declare('object', '', walker.placeOf(node, null), Flag.abstract),
      node.members,
    ),
  TSTypeQuery: (walker, { exprName }) => access(walker, exprName, 'read'),
  TSTypeOperator(walker, node): Term {
    const type = walker.visit(node.typeAnnotation);
    return node.operator === 'readonly' ? type : text(walker);
  },
  TSIndexedAccessType(walker, { objectType, indexType }): Term {
    const object = walker.visit(objectType);
    const key = indexType.type === 'TSLiteralType' ? indexType.literal : undefined;
    if (key?.type === 'Literal' && typeof key.value === 'string')
      return walker.member(object, key.value, key.start, 'read');
    walker.visit(indexType);
    return entryOf(object);
  },
  TSImportType(walker, { source, qualifier, typeArguments }): Term {
    const inside = (node: Node | null): Term =>
      node
        ? walker.member(
            inside(node.type === 'TSQualifiedName' ? node.left : null),
            nameOf(node.type === 'TSQualifiedName' ? node.right : node) ?? '',
            node.start,
            'type',
          )
        : walker.module(source.value);
    return qualifier
      ? instance(inside(qualifier), walker.visitAll(typeArguments?.params))
      : inside(null);
  },
  TSConditionalType: (walker, node) =>
    walker.block(() =>
      either(
        walker.visitAll([node.checkType, node.extendsType, node.trueType, node.falseType]).slice(2),
      ),
    ),
  TSInferType(walker, { typeParameter }): undefined {
    walker.declare('type_parameter', typeParameter.name.name, walker.placeOf(typeParameter, null));
  },
  TSMappedType(walker, node): undefined {
    walker.block(() => {
      walker.declare('type_parameter', node.key.name, walker.placeOf(node.key, null));
      walker.visitAll([node.constraint, node.nameType, node.typeAnnotation]);
    });
  },
  TSTypePredicate(walker, node): Term {
    walker.visit(node.typeAnnotation);
    return number(walker);
  },
  TSThisType(walker): Term {
    let type = walker.owner;
    while (type.parent && type.kind !== 'class' && type.kind !== 'interface') type = type.parent;
    return type.parent ? { op: 'self', declaration: type } : UNKNOWN;
  },
  TSLiteralType: (walker, { literal }) => walker.visit(literal),
  TSStringKeyword: text,
  TSNumberKeyword: number,
  TSBooleanKeyword: number,
  TSUndefinedKeyword: nothing,
  TSNullKeyword: nothing,
  TSVoidKeyword: nothing,
  TSNeverKeyword: nothing,
};
