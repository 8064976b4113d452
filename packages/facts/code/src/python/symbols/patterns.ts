// The patterns of a `match`. Each gives what is known of the value that it matches.
import { either, instance, UNKNOWN, type Term } from '@codegenie/symbols/building';
import { transparent, type Handler, type Handlers } from '../../syntax/walker';
import { assignTo } from './assignments';

/** A lone name is bound, and a dotted one is read. */
const dottedName: Handler = (walker, node) => {
  const [first, ...rest] = node.children;
  if (first && rest.length === 0) {
    assignTo(walker, first, UNKNOWN, node);
    return undefined;
  }
  return rest.reduce<Term>(
    (of, { text, start }) => walker.member(of, text, start, 'read'),
    walker.visit(first),
  );
};

const classPattern: Handler = (walker, { children: [type, ...rest] }) => {
  const matched = instance(walker.visit(type?.children.length === 1 ? type.children[0] : type));
  walker.visitAll(rest, matched);
  return matched;
};

export const PATTERNS: Handlers = {
  dotted_name: dottedName,
  case_pattern: transparent,
  class_pattern: classPattern,
  keyword_pattern(walker, { children: [key, ...rest] }, matched = UNKNOWN): undefined {
    if (key) walker.member(matched, key.text, key.start, 'read');
    walker.visitAll(rest);
  },
  union_pattern: (walker, { children }) => either(walker.visitAll(children)),
  tuple_pattern(walker, node): Term | undefined {
    const [first] = walker.visitAll(node.children);
    return node.ownText.includes(',') ? undefined : first;
  },
  as_pattern(walker, node, expected): undefined {
    const [pattern, name] = node.children;
    assignTo(walker, name, walker.visit(pattern, expected), node);
  },
};
