// The calls of Rails, RSpec and FactoryBot whose symbols and keys name a method or a class.
import { UNKNOWN } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { argumentsOf, keyOf, literalOf, optionOf } from './context';
import { classNameOf, singularsOf } from './inflections';

type Reader = (walker: Walker, call: SyntaxNode) => void;

function mayCall(walker: Walker, name: string | undefined, { start }: SyntaxNode): void {
  if (name !== undefined && /^\w+[?!=]?$/.test(name)) walker.member(UNKNOWN, name, start, 'call');
}

function readNested(walker: Walker, node: SyntaxNode | undefined): void {
  if (!node) return;
  mayCall(walker, keyOf(node) ?? literalOf(node), node);
  if (node.type === 'pair') readNested(walker, node.get('value'));
  if (/^hash$|array$/.test(node.type)) for (const one of node.children) readNested(walker, one);
}

const nested: Reader = (walker, call) => {
  for (const one of argumentsOf(call)) readNested(walker, one);
};

const keys: Reader = (walker, call) => {
  for (const one of argumentsOf(call))
    for (const pair of one.type === 'hash' ? one.children : [one])
      mayCall(walker, keyOf(pair), pair);
};

const serialized: Reader = (walker, call) => {
  for (const key of ['methods', 'include', 'only']) readNested(walker, optionOf(call, key));
};

function association(formsOf: (word: string) => string[]): Reader {
  return (walker, call) => {
    const source = optionOf(call, 'source') ?? argumentsOf(call)[0];
    const word = literalOf(source);
    if (!source || !word || optionOf(call, 'class_name') || optionOf(call, 'polymorphic')) return;
    for (const form of formsOf(word)) walker.loose(classNameOf(form), source.start, 'type');
  };
}

const factory: Reader = (walker, call) => {
  const source = optionOf(call, 'class') ?? argumentsOf(call)[0];
  const name = literalOf(source)?.split('::').at(-1);
  if (source && name) walker.loose(classNameOf(name), source.start, 'type');
};

const validators: Reader = (walker, call) => {
  for (const pair of argumentsOf(call)) {
    const key = keyOf(pair);
    if (key) walker.loose(`${classNameOf(key)}Validator`, pair.start, 'type');
  }
};

const BY_NAMES: Readonly<Record<string, Reader>> = {
  'includes preload eager_load joins left_joins left_outer_joins receive_message_chain': nested,
  'instance_double class_double object_double instance_spy class_spy object_spy': keys,
  'have_attributes having_attributes an_object_having_attributes receive_messages': keys,
  'as_json to_json serializable_hash': serialized,
  'belongs_to has_one': association((word) => [word]),
  'has_many has_and_belongs_to_many': association(singularsOf),
  'validates validates!': validators,
  factory,
};

const READERS = new Map<string, Reader>(
  Object.entries(BY_NAMES).flatMap(([names, reader]) =>
    names.split(' ').map((name) => [name, reader] as const),
  ),
);

export function readNamedBySymbols(walker: Walker, call: SyntaxNode, name: string): void {
  READERS.get(name)?.(walker, call);
}

/** RSpec's `be_admin` calls `admin?`, and `have_key` calls `has_key?`. */
export function readPredicateMatcher(walker: Walker, name: string, at: number): void {
  const [, verb, rest] = /^(be|have)_(?:(?<=be_)an?_)?(\w+)$/.exec(name) ?? [];
  if (rest) walker.member(UNKNOWN, `${verb === 'have' ? 'has_' : ''}${rest}?`, at, 'call');
}
