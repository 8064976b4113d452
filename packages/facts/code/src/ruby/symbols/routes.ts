// The controllers and the actions that Rails' routes lead to.
import { Doubt, instance } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { argumentsOf, literalOf, optionOf } from './context';
import { classNameOf, pluralOf } from './inflections';

const ACTIONS = ['index', 'show', 'new', 'create', 'edit', 'update', 'destroy'];
const VERB = /^(?:get|post|put|patch|delete|match)$/;
const RESOURCE = /^resources?$/;

function controllerOf(route: string): string {
  return `${classNameOf(route)}Controller`;
}

/** A namespace around it decides which controller is meant, so any method of the name may be. */
function readCustomActions(walker: Walker, node: SyntaxNode): void {
  const name = node.type === 'call' ? (node.get('method')?.text ?? '') : '';
  if (RESOURCE.test(name)) return;
  if (!VERB.test(name)) return node.children.forEach((one) => readCustomActions(walker, one));
  const target = optionOf(node, 'action') ?? optionOf(node, 'to') ?? argumentsOf(node)[0];
  const [, action] = /^\/?([\w-]+)$/.exec(literalOf(target) ?? '') ?? [];
  if (target && action) walker.loose(action.replaceAll('-', '_'), target.start, 'call');
}

export function readResources(walker: Walker, call: SyntaxNode, macro: string): void {
  const [first] = RESOURCE.test(macro) ? argumentsOf(call) : [];
  const word = literalOf(first);
  if (!first || word === undefined) return;
  const route = macro === 'resource' ? pluralOf(word) : word;
  const name = controllerOf(literalOf(optionOf(call, 'controller')) ?? route);
  const controller = instance(walker.freeName(name, first.start, 'none'));
  const only: readonly string[] = optionOf(call, 'only')?.text.match(/\w+/g) ?? ACTIONS;
  walker.loose(name, first.start, 'read');
  for (const action of ACTIONS.filter((one) => only.includes(one)))
    walker.suggested(controller, action, first.start, 'call', Doubt.slight);
  const block = call.get('block');
  if (block) readCustomActions(walker, block);
}

/** As in the route to `'admin/carts#show'`. */
export function readRoute(walker: Walker, { text, start }: SyntaxNode): void {
  const [, route] = /^["']([a-z][a-z\d_/]{0,200})#[a-z]\w*["']$/.exec(text) ?? [];
  if (route !== undefined) walker.loose(controllerOf(route), start, 'read');
}
