// TypeScript's types, each as the term for a value of it.
import type { Term, Use } from '@codegenie/symbols/building';
import {
  callOf,
  either,
  entryOf,
  Flag,
  instance,
  NOTHING,
  unchecked,
  UNKNOWN,
} from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { access } from './expressions';
import { awaited } from './functions';
import {
  declareAlias,
  declareEnum,
  declareInterface,
  declareModule,
  readSignatures,
} from './type-declarations';
import { nameOf, type Handlers, type NodeOf, type Walker } from './walker';

/** Any class is a `Function`, and any value an `Object`. */
const VAGUE = new Set(['Function', 'Object']);

/** As in `Pick<Cart, 'size' | 'total'>`. */
function readKeys(walker: Walker, of: Term, keys: Node | undefined): void {
  for (const one of keys?.type === 'TSUnionType' ? keys.types : [keys])
    if (one?.type === 'TSLiteralType' && one.literal.type === 'Literal')
      walker.member(of, String(one.literal.value), one.start, 'read');
}

/** `Omit<T, K>` is read as `T`, so what is joined to it has to be asked first. */
function omits(node: Node): boolean {
  return node.type === 'TSTypeReference' && nameOf(node.typeName) === 'Omit';
}

function reference(walker: Walker, node: NodeOf<'TSTypeReference'>): Term {
  const given = walker.visitAll(node.typeArguments?.params);
  const [first = UNKNOWN] = given;
  const name = nameOf(node.typeName);
  if (name === 'Pick' || name === 'Omit') readKeys(walker, first, node.typeArguments?.params[1]);
  if (name === 'Awaited') return awaited(first);
  if (name === 'ReturnType') return callOf(first);
  if (name === 'InstanceType') return instance(first);
  if (name !== undefined && VAGUE.has(name) && !walker.peek(name))
    return given.length === 2 ? walker.builtin('Record', given) : UNKNOWN;
  const type = instance(access(walker, node.typeName, 'type'), given);
  // A comment can name a class of the repository without importing it.
  if (!walker.isTyped) return unchecked(type);
  // As with `z.infer<typeof schema>`.
  const isComputed = node.typeArguments?.params.some((one) => one.type === 'TSTypeQuery');
  return isComputed ? unchecked(type) : type;
}

/** What `import('./cart').Cart` names. Without a qualifier, that is the module as one value. */
export function importedBy(walker: Walker, node: NodeOf<'TSImportType'>, use: Use): Term {
  const module = walker.module(node.source.value);
  const inside = (name: Node): Term =>
    name.type === 'TSQualifiedName'
      ? walker.member(inside(name.left), name.right.name, name.right.start, use)
      : walker.member(module, nameOf(name) ?? '', name.start, use);
  return node.qualifier ? inside(node.qualifier) : walker.member(module, '=', node.start, use);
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
  TSIntersectionType: (walker, { types }) => ({
    op: 'both',
    terms: walker.visitAll(types.toSorted((a, b) => +omits(a) - +omits(b))),
  }),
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
  TSTypeQuery(walker, { exprName, typeArguments }): Term {
    walker.visit(typeArguments);
    return exprName.type === 'TSImportType'
      ? importedBy(walker, exprName, 'read')
      : access(walker, exprName, 'read');
  },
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
  TSImportType: (walker, node) =>
    instance(importedBy(walker, node, 'type'), walker.visitAll(node.typeArguments?.params)),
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
  TSTypePredicate: (walker, node) =>
    walker.builtin('TypeGuard', [walker.visit(node.typeAnnotation)]),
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
