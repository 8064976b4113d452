// What Rails calls by convention, where the code names it in another way.
import { Doubt, Flag, instance, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { argumentsOf, keyOf } from './context';
import { readResources } from './routes';

/** Active Job's and Sidekiq's. */
const ENQUEUERS = ['later', 'now', 'async', 'in', 'at'].map((ending) => `perform_${ending}`);
const ASSIGNS_TO_RECORD = /^(?:update!?|assign_attributes)$/;
const ASSIGNS_TO_NEW = /^(?:new|create!?)$/;

export function declareEnqueuers(walker: Walker, method: Declaration): void {
  if (method.name === 'perform' && method.kind === 'method')
    for (const name of ENQUEUERS) walker.generateFor(method, 'method', name, Flag.static);
}

/** `story.update(title: …)` calls `title=`. */
function readAssignments(walker: Walker, call: SyntaxNode, name: string, receiver: Term): void {
  const isNew = ASSIGNS_TO_NEW.test(name);
  for (const pair of isNew || ASSIGNS_TO_RECORD.test(name) ? argumentsOf(call) : []) {
    const key = keyOf(pair);
    if (key === undefined) continue;
    const record = isNew ? instance(receiver) : receiver;
    walker.suggested(record, `${key}=`, pair.start, 'call', isNew ? Doubt.slight : Doubt.implied);
  }
}

export function readConventions(
  walker: Walker,
  call: SyntaxNode,
  name: string,
  receiver: Term | undefined,
): void {
  if (receiver) return readAssignments(walker, call, name, receiver);
  readResources(walker, call, name);
}
