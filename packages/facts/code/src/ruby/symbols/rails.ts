// What Rails calls by convention, where the code names it in another way.
import { Doubt, Flag, instance, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { argumentsOf, literalOf } from './context';

/** Active Job's and Sidekiq's. */
const ENQUEUERS = ['later', 'now', 'async', 'in', 'at'].map((ending) => `perform_${ending}`);
const ACTIONS = ['index', 'show', 'new', 'create', 'edit', 'update', 'destroy'];
const ASSIGNS_TO_RECORD = /^(?:update!?|assign_attributes)$/;
const ASSIGNS_TO_NEW = /^(?:new|create!?)$/;

export function declareEnqueuers(walker: Walker, method: Declaration): void {
  if (method.name === 'perform' && method.kind === 'method')
    for (const name of ENQUEUERS) walker.generateFor(method, 'method', name, Flag.static);
}

function keyOf(pair: SyntaxNode): string | undefined {
  const key = pair.type === 'pair' ? pair.get('key') : undefined;
  return key?.type === 'hash_key_symbol' ? key.text : literalOf(key);
}

function controllerOf(route: string): string {
  const name = route.slice(route.lastIndexOf('/') + 1);
  return `${name.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase())}Controller`;
}

function readResources(walker: Walker, [first, ...options]: readonly SyntaxNode[]): void {
  const valueOf = (key: string): SyntaxNode | undefined =>
    options.find((one) => keyOf(one) === key)?.get('value');
  const route = literalOf(valueOf('controller') ?? first);
  if (!first || route === undefined) return;
  const name = controllerOf(route);
  const controller = instance(walker.freeName(name, first.start, 'none'));
  const only: readonly string[] = valueOf('only')?.text.match(/\w+/g) ?? ACTIONS;
  walker.loose(name, first.start, 'read');
  for (const action of ACTIONS.filter((one) => only.includes(one)))
    walker.suggested(controller, action, first.start, 'call', Doubt.slight);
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
  if (name === 'resources') readResources(walker, argumentsOf(call));
}

/** As in the route to `'admin/carts#show'`. */
export function readRoute(walker: Walker, { text, start }: SyntaxNode): void {
  const [, route] = /^["']([a-z][a-z\d_/]{0,200})#[a-z]\w*["']$/.exec(text) ?? [];
  if (route !== undefined) walker.loose(controllerOf(route), start, 'read');
}
