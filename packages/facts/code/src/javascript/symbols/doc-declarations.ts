// What JSDoc declares by itself: `@import` and `@typedef`.
import { Flag, type Place } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import type { DocComment, TypedTag } from './doc-comments';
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
  if (fields.length === 0) declaration.type = walker.body(declaration, () => docs.read(tag));
  walker.members(declaration, () => {
    for (const one of fields) {
      const signature = `${one.subject}: ${textOf(walker, one.type)}`;
      const field = walker.declare('field', one.subject, placeOf(one, signature));
      field.type = walker.body(field, () => docs.read(one));
    }
  });
}

/** The `@property` tags up to the next `@typedef`. */
function fieldsAfter(tags: readonly TypedTag[], position: number): TypedTag[] {
  const fields: TypedTag[] = [];
  for (let at = position + 1, tag; (tag = tags[at]) && tag.name !== 'typedef'; at += 1)
    if (tag.name === 'property' && NAME.test(tag.subject)) fields.push(tag);
  return fields;
}

export function declareDocumented(walker: Walker, comments: readonly DocComment[]): void {
  // A comment cannot make a script into a module.
  const { isModule } = walker;
  for (const comment of comments) {
    comment.tags.forEach((tag, at) => {
      if (tag.name === 'import') walker.docs.read(tag);
      if (tag.name === 'typedef' && NAME.test(tag.subject))
        declareTypedef(walker, comment, tag, fieldsAfter(comment.tags, at));
    });
  }
  walker.isModule = isModule;
}
