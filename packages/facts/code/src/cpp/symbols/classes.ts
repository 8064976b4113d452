// Classes, structs, unions and enums.
import {
  Flag,
  instance,
  SPECIALIZED,
  UNKNOWN,
  type Declaration,
  type Kind,
  type Term,
} from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { noteFields } from './constructions';
import { stateOf, takeTemplate, textOf, visibilityOf } from './context';
import { inOwner } from './functions';
import {
  isNamedType,
  lastNameOf,
  namedType,
  nameIn,
  templateArguments,
  noteSpelling,
  spellingOf,
} from './types';

function readMembers(walker: Walker, type: Declaration, node: SyntaxNode): void {
  const state = stateOf(walker);
  const { isPublic } = state;
  const bases = node.ofType('base_class_clause')?.children.filter(isNamedType) ?? [];
  type.supertypes.push(...bases.map((base) => namedType(walker, base, 'extend')));
  state.isPublic = type.kind !== 'class';
  const members = node.get('body')?.children ?? [];
  noteFields(walker, type.name, members);
  for (const member of members)
    if (member.type === 'access_specifier') state.isPublic = member.text === 'public';
    else walker.visit(member);
  state.isPublic = isPublic;
}

/** `template <class T> struct traits;` is all there is of a template whose bodies are all specializations. */
function isOnlySpecialized(walker: Walker, { type, text, source }: SyntaxNode): boolean {
  if (!stateOf(walker).template || type !== 'type_identifier' || !/^\w+$/.test(text)) return false;
  const isFollowedBy = (next: string): boolean =>
    new RegExp(`(?:struct|class) +${text}\\s*${next}`).test(source);
  return isFollowedBy('<') && !isFollowedBy('(?:[{:]|final)');
}

/** Files it under its template's name, so that a use finds it without opening other files. */
function noteSpecialization(walker: Walker, declaration: Declaration, path: SyntaxNode): void {
  // These names are looked for around it, which needs none of its base classes.
  const outside = <Result>(read: () => Result): Result =>
    walker.body(declaration.parent ?? walker.file, read);
  const given = outside(() => templateArguments(walker, path));
  const template = outside(() => nameIn(walker, path, 'none'));
  nameIn(walker, path, 'extend');
  declaration.supertypes.push(instance(template, given));
  const type: Term = {
    op: 'specialized',
    of: instance(template, given),
    name: spellingOf(path) ?? '',
  };
  walker.declare('extension', declaration.name + SPECIALIZED, placeOf(path, undefined)).type = type;
}

function declareType(kind: Kind): Handler {
  return (walker, node) => {
    const path = node.get('name');
    const body = node.get('body');
    if (!body && path && isOnlySpecialized(walker, path))
      walker.declare(kind, path.text, placeOf(node, path), visibilityOf(walker));
    if (!body) return path && namedType(walker, path);
    const declareTemplate = takeTemplate(walker);
    let value = UNKNOWN;
    inOwner(walker, path ?? body, () => {
      const name = path && lastNameOf(path);
      // No name leads to a specialization, but a value of its template can be one.
      const isSpecial = path?.text.endsWith('>') === true;
      const flags = isSpecial ? Flag.hidden | Flag.exported : visibilityOf(walker);
      const declaration = walker.declare(
        kind,
        textOf(walker, name),
        placeOf(node, name, body),
        flags,
      );
      walker.members(declaration, () => {
        declareTemplate(declaration);
        if (isSpecial) noteSpelling(declaration, path);
        readMembers(walker, declaration, node);
        if (isSpecial) noteSpecialization(walker, declaration, path);
      });
      value = instance({ op: 'declared', declaration });
    });
    return value;
  };
}

function declareEnumerators(walker: Walker, body: SyntaxNode, type: Term): Declaration[] {
  return body.children.flatMap((node) => {
    const name = node.get('name');
    if (!name) return [];
    const place = { ...placeOf(node, name), headEnd: name.end };
    const constant = walker.declare(
      'constant',
      textOf(walker, name),
      place,
      visibilityOf(walker, true),
    );
    constant.type = type;
    walker.body(constant, () => walker.visit(node.get('value')));
    return constant;
  });
}

const enumeration: Handler = (walker, node) => {
  const name = node.get('name');
  const body = node.get('body');
  if (!body) return name && namedType(walker, name);
  const text = textOf(walker, name && lastNameOf(name));
  const declaration = walker.declare('enum', text, placeOf(node, name, body), visibilityOf(walker));
  const type = instance({ op: 'declared', declaration });
  if (/\b(?:class|struct)\b/.test(node.ownText))
    walker.members(declaration, () => declareEnumerators(walker, body, type));
  else
    // These belong to the scope around the enum, and can be named through it too.
    for (const constant of declareEnumerators(walker, body, type))
      if (name)
        walker.declareIn(declaration, 'export', constant.name, placeOf(node, name)).type = {
          op: 'declared',
          declaration: constant,
        };
  return type;
};

export const CLASSES: Handlers = {
  class_specifier: declareType('class'),
  struct_specifier: declareType('struct'),
  union_specifier: declareType('struct'),
  enum_specifier: enumeration,
};
