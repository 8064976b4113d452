// What JSDoc declares by itself: `@import`, `@typedef` and `@callback`.
import { Flag, itemOf, UNKNOWN, type Parameter, type Place } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { declaresType, type DocComment, type TypedTag } from './doc-comments';
import { importedBy } from './types';
import type { Walker } from './walker';

const NAME = /^[\w$]+$/;

function placeOf({ type, at, subject }: TypedTag, signature: string): Place {
  return { at, start: type.start, end: at + subject.length, signature };
}

function textOf(walker: Walker, { start, end }: Node): string {
  return walker.text.slice(start, end).replace(/\n[ \t]*\*/g, '\n');
}

function declareTypedef(
  walker: Walker,
  comment: DocComment,
  tag: TypedTag,
  fields: readonly TypedTag[],
): void {
  const { type, subject: name } = tag;
  const { docs } = walker;
  if (type.type === 'TSImportType' && !type.typeArguments) {
    const alias = walker.declare('import', name, placeOf(tag, ''), Flag.shared);
    alias.type = docs.read(tag, () => importedBy(walker, type, 'import'));
    return;
  }
  const value = fields.length > 0 ? '' : ` = ${textOf(walker, type)}`;
  const place = {
    ...placeOf(tag, `type ${name}${value}`),
    end: fields.at(-1)?.at ?? tag.at,
    comment: walker.text.slice(comment.start, comment.end),
  };
  const form = fields.length > 0 ? Flag.abstract : Flag.alias;
  const declaration = walker.declare('type', name, place, Flag.shared | form);
  walker.body(declaration, () => {
    docs.declareTemplates(declaration, comment.tags);
    if (fields.length === 0) declaration.type = docs.read(tag);
    walker.members(declaration, () => {
      for (const one of fields) {
        const signature = `${one.subject}: ${textOf(walker, one.type)}`;
        const field = walker.declare('field', one.subject, placeOf(one, signature));
        field.type = walker.body(field, () => docs.read(one));
      }
    });
  });
}

function parameterFor(walker: Walker, tag: TypedTag): Parameter {
  const type = walker.docs.read(tag) ?? UNKNOWN;
  return walker.text.startsWith('...', tag.type.start)
    ? { name: tag.subject, type: itemOf(type), arity: 'rest' }
    : { name: tag.subject, type, arity: 'optional' };
}

function declareCallback(
  walker: Walker,
  comment: DocComment,
  tag: TypedTag,
  parts: readonly TypedTag[],
): void {
  const { docs } = walker;
  const parameters = parts.filter(
    ({ name, subject }) => name === 'param' && !subject.includes('.'),
  );
  const result = parts.find(({ name }) => name === 'returns');
  const list = parameters
    .map(({ subject, type }) => `${subject}: ${textOf(walker, type)}`)
    .join(', ');
  const signature = `type ${tag.subject} = (${list}) => ${result ? textOf(walker, result.type) : 'void'}`;
  const place = {
    ...placeOf(tag, signature),
    end: (parts.at(-1) ?? tag).at,
    comment: walker.text.slice(comment.start, comment.end),
  };
  const alias = walker.declare('type', tag.subject, place, Flag.shared | Flag.alias);
  walker.body(alias, () => {
    docs.declareTemplates(alias, comment.tags);
    const declaration = walker.declare('function', '', place, Flag.abstract);
    declaration.parameters = parameters.map((one) => parameterFor(walker, one));
    declaration.type = docs.read(result);
    alias.type = { op: 'declared', declaration };
  });
}

/** The tags up to the next that declares a type. */
function partsAfter(tags: readonly TypedTag[], position: number): TypedTag[] {
  const parts: TypedTag[] = [];
  for (let at = position + 1, tag; (tag = tags[at]) && !declaresType(tag); at += 1) parts.push(tag);
  return parts;
}

function isField({ name, subject }: TypedTag): boolean {
  return name === 'property' && NAME.test(subject);
}

export function declareDocumented(walker: Walker, comments: readonly DocComment[]): void {
  // A comment cannot make a script into a module.
  const { isModule } = walker;
  for (const comment of comments) {
    comment.tags.forEach((tag, at) => {
      if (tag.name === 'import') walker.docs.read(tag);
      if (!declaresType(tag) || !NAME.test(tag.subject)) return;
      const parts = partsAfter(comment.tags, at);
      if (tag.name === 'callback') declareCallback(walker, comment, tag, parts);
      else declareTypedef(walker, comment, tag, parts.filter(isField));
    });
  }
  walker.isModule = isModule;
}
