// RSpec's and Minitest's blocks. As when they run, a group is a class that extends the group around
// it, and `let`, the hooks and the examples are its methods.
import { Flag, instance, UNKNOWN } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Walker } from '../../syntax/walker';
import { readBlock } from './calls';
import { argumentsOf, contextOf, declareMember, inType, literalOf, within } from './context';
import { readMethod } from './methods';

const GROUP = /^(?:[xf]?describe|[xf]?context|feature|shared_(?:examples(?:_for)?|context))$/;
const EXAMPLE = /^(?:[xf]?it|specify|example|scenario|test|should)$/;
const HELPER = /^(?:let|subject)!?$/;
const HOOK = /^(?:before|after|around|setup|teardown)$/;
const TEST = Flag.test | Flag.hidden;

function readGroup(walker: Walker, call: SyntaxNode, block: SyntaxNode, title: string): void {
  const { type: outer, described } = contextOf(walker);
  const [subject] = argumentsOf(call);
  const [value] = walker.visitAll(argumentsOf(call));
  const place = placeOf(call, undefined, block);
  const group = walker.declareIn(walker.owner, 'class', title, place, TEST);
  // Helpers can be mixed into every group from anywhere.
  group.supertypes.push(outer ? instance({ op: 'declared', declaration: outer }) : UNKNOWN);
  const isClass = subject?.type === 'constant' || subject?.type === 'scope_resolution';
  within(walker, { described: isClass ? value : described }, () =>
    inType(walker, group, () => readBlock(walker, block), { isBlock: true }),
  );
}

/** Whether it was one. */
export function readSpec(walker: Walker, call: SyntaxNode, name: string): boolean {
  const block = call.get('block');
  const { type, method } = contextOf(walker);
  const receiver = call.get('receiver');
  if (
    !block ||
    method ||
    (receiver && !(receiver.type === 'constant' && receiver.text === 'RSpec'))
  )
    return false;
  const [first] = argumentsOf(call);
  const title = literalOf(first) ?? first?.text.replace(/^["']|["']$|\n[^]*/g, '') ?? name;
  const isInTest =
    type !== undefined && ((type.flags & Flag.test) !== 0 || /Test|Spec/.test(type.name));
  if (GROUP.test(name) && (!type || isInTest || name.endsWith('describe'))) {
    readGroup(walker, call, block, title);
    return true;
  }
  if (!isInTest || ![EXAMPLE, HELPER, HOOK].some((words) => words.test(name))) return false;
  walker.visitAll(argumentsOf(call));
  const flags = EXAMPLE.test(name) ? TEST : 0;
  const place = placeOf(call, first, block);
  readMethod(
    walker,
    declareMember(walker, 'method', HOOK.test(name) ? '' : title, place, flags),
    block,
  );
  return true;
}
