// Spring Data makes a query from a method's name, as in `findByNameAndOwnerCity`, which so uses the entity's fields.
import { Doubt, isSite, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';

const DERIVED =
  /^(?:find|read|get|query|search|stream|count|exists|delete|remove)\w{0,60}?By(\w+)$/;
const JOINING = /(?:And|Or|OrderBy|Asc|Desc)(?=\p{Lu}|$)/u;
const CONDITION =
  /(?:Is)?(?:Not)?(?:Between|(?:Less|Greater)Than(?:Equal)?|Before|After|Null|Empty|Like|(?:Start|End)(?:ing|s)With|Contain(?:ing|s)|In|True|False|Equals)?(?:(?:All)?Ignor(?:e|ing)Case)?$/;

function entityOf({ kind, supertypes }: Declaration): Term | undefined {
  for (const base of kind === 'interface' ? supertypes : [])
    if (base.op === 'instance' && isSite(base.of) && base.of.name.endsWith('Repository'))
      return base.arguments[0];
  return undefined;
}

function lowered(word: string): string {
  return word.charAt(0).toLowerCase() + word.slice(1);
}

/** `OwnerCity` is a field of that name, or else the `city` of `owner`. */
function readPath(walker: Walker, from: Term, words: readonly string[], at: number): void {
  for (let count = 1; count <= words.length; count += 1) {
    const name = lowered(words.slice(0, count).join(''));
    const field = walker.suggested(from, name, at, 'read', Doubt.slight);
    const rest = lowered(words.slice(count).join(''));
    if (rest !== '') walker.suggested(field, rest, at, 'read', Doubt.slight);
  }
}

export function readDerivedQuery(walker: Walker, owner: Declaration, name: SyntaxNode): void {
  const entity = entityOf(owner);
  const criteria = entity && DERIVED.exec(name.text.slice(0, 300))?.[1];
  if (!entity || !criteria) return;
  for (const part of criteria.split(JOINING))
    readPath(
      walker,
      entity,
      part.replace(CONDITION, '').match(/\p{Lu}[\p{Ll}\d]*/gu) ?? [],
      name.start,
    );
}
