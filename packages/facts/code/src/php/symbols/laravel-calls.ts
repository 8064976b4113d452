// The calls by which Laravel reaches a method that they do not name as one. Each is a possible use.
import { Doubt, instance, UNKNOWN, type Call, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { asRelation } from './laravel';

/** Each of their arguments can name relations. */
const LOADING = /^(?:with(?:out|Only|Count|Exists)?|load(?:Missing|Count|Exists)?)$/;
/** Only their first does. */
const FILTERING =
  /^(?:(?:or|with)?(?:[wW]here)?(?:[hH]as|[dD]oesntHave|Relation)(?:Morph)?|(?:with|load)(?:Sum|Avg|Min|Max)|relationLoaded)$/;
const DISPATCHING = /^dispatch(?:If|Unless|Sync|Now|AfterResponse|_sync)?$/;
const ACTIONS = ['index', 'create', 'store', 'show', 'edit', 'update', 'destroy'];

/** As in `'posts.comments:id'`, which can also be an item or a key of an array. A mock's `with` may hold a secret, which has digits. */
function readRelations(walker: Walker, node: SyntaxNode): void {
  if (/^(?:argument|array_creation_expression|array_element_initializer)$/.test(node.type))
    return node.children.forEach((one) => readRelations(walker, one));
  const [, path] = /^['"]([a-z][A-Za-z_.]*)(?:['"]$|:| as )/.exec(node.text) ?? [];
  for (const name of path?.split('.') ?? [])
    walker.member(UNKNOWN, asRelation(name), node.start, 'read');
}

export function readLaravelCall(walker: Walker, call: Call, node: SyntaxNode): void {
  const { of: callee, arguments: values } = call;
  if (callee.op !== 'member' && callee.op !== 'name') return;
  const { name } = callee;
  const at = node.get('name')?.start ?? node.start;
  const given = node.get('arguments')?.children ?? [];
  const mayCall = (receiver: Term, method: string): void =>
    void walker.suggested(receiver, method, at, 'call', Doubt.slight);
  if (callee.op === 'member' && (LOADING.test(name) || FILTERING.test(name)))
    for (const one of LOADING.test(name) ? given : given.slice(0, 1)) readRelations(walker, one);
  if (DISPATCHING.test(name)) {
    if (values[0]?.op === 'new') mayCall(values[0], 'handle');
    if (callee.op === 'member' && node.type === 'scoped_call_expression')
      mayCall(instance(callee.of), 'handle');
  }
  if (/^(?:resource|apiResource)$/.test(name) && given[1]?.text.endsWith('::class'))
    for (const action of ACTIONS) mayCall(instance(values[1] ?? UNKNOWN), action);
}
