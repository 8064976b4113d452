// The places where a field is named without a dot: as a keyword, or as the key of a `TypedDict`.
import { Doubt, instance, isSite, UNKNOWN } from '@codegenie/symbols/building';
import type { Call, Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';

const CLASS_NAME = /^_*\p{Lu}/u;
/** Django's and SQLAlchemy's. */
const QUERIES = /^(?:a?(?:(?:get|update)_or_)?create|a?update|filter(?:_by)?|exclude)$/;
/** Much else has these names, and is given a key or an address first. */
const BY_KEYWORDS = /^(?:a?get|values)$/;
const OPTIONS = /^(?:url|timeout|block|default)$/;
const SHORTCUTS = /^a?get_(?:object|list)_or_404$/;
const LOOKUP = /^(?:i?(?:exact|contains|startswith|endswith|regex)|in|[gl]te?|range|isnull)$/;

/** The value whose fields a call's keywords name: a dataclass or a model that is made, or copied. */
function filledBy(made: Call): Term | undefined {
  const { of: called, arguments: given, labels } = made;
  if (!isSite(called)) return undefined;
  if (CLASS_NAME.test(called.name)) return called.name === 'Q' ? undefined : made;
  if (called.name === 'model_construct' && called.op === 'member') return instance(called.of);
  if (called.name === '_replace' && called.op === 'member') return called.of;
  const isCopy = (called.name === 'replace' || called.name === 'evolve') && !labels[0];
  return isCopy ? given[0] : undefined;
}

/** What a query such as `Post.objects.filter(…).update(…)` is about. */
function queriedBy({ of: called, arguments: given, labels }: Call): Term | undefined {
  if (!isSite(called)) return undefined;
  if (called.name === 'Q') return UNKNOWN;
  if (SHORTCUTS.test(called.name))
    return given[0] && isSite(given[0]) && CLASS_NAME.test(given[0].name)
      ? instance(given[0])
      : UNKNOWN;
  if (called.op !== 'member') return undefined;
  let link: Term = called;
  while ('of' in link && (link.op !== 'member' || link.name !== 'objects')) link = link.of;
  if (link.op === 'member') return instance(link.of);
  const isByKeywords = BY_KEYWORDS.test(called.name) && (given.length === 0 || Boolean(labels[0]));
  return isByKeywords || QUERIES.test(called.name) ? UNKNOWN : undefined;
}

/** Of an HTTP client's `get`, or a queue's. */
function isOption({ of: called, labels }: Call, keyword: string): boolean {
  const isOnManager = called.op === 'member' && isSite(called.of) && called.of.name === 'objects';
  return (
    isSite(called) && called.name === 'get' && !isOnManager && OPTIONS.test(labels[0] || keyword)
  );
}

/** With `constructs`, the call makes the class around it. */
export function readKeyword(
  walker: Walker,
  made: Call,
  keyword: SyntaxNode,
  constructs: boolean,
): void {
  const { text, start } = keyword;
  const filled = constructs ? made : filledBy(made);
  const model = filled || isOption(made, text) ? undefined : queriedBy(made);
  if (filled) walker.member(filled, text, start, 'write');
  else if (model) {
    // `author__name__contains` is about `author`, and about some model's `name`.
    const [first = '', ...related] = text.split(/(?<=.)__/);
    walker.suggested(model, first, start, 'read', Doubt.implied);
    for (const name of related.filter((one) => !LOOKUP.test(one)))
      walker.suggested(UNKNOWN, name, start, 'read', Doubt.implied);
  }
}

export function plainStringIn(node: SyntaxNode | undefined): string | undefined {
  return node?.type === 'string' ? /^["'](\w+)["']$/.exec(node.text)?.[1] : undefined;
}

export function readKey(
  walker: Walker,
  of: Term | undefined,
  key: SyntaxNode | undefined,
  use: Use,
): void {
  const name = plainStringIn(key);
  if (of && of !== UNKNOWN && key && name !== undefined)
    walker.suggested(of, name, key.start, use, Doubt.slight);
}
