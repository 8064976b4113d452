// What Angular adds to TypeScript: a template inside a decorator, and instances that are asked for by class.
import { instance, type Call, type Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { addNames } from '../../templates/symbols/read';
import { ANGULAR, type Syntax } from '../../templates/symbols/syntaxes';
import { nameOf, type NodeOf, type Walker } from './walker';

/** The name under which Angular exports what this identifier imports. */
function angularNameOf(walker: Walker, node: Node): string | undefined {
  const imported = node.type === 'Identifier' ? walker.importedAs(node.name) : undefined;
  return imported?.module.startsWith('@angular/') ? imported.name : undefined;
}

/** The code in each binding of a `host`, as in `'(click)': 'save()'`. */
const HOST: Syntax = {
  code: /(?<=[\])]['"]:\s{0,9}')[^']*|(?<=[\])]['"]:\s{0,9}")[^"]*/g,
  family: 'javascript',
};
const SETTINGS = new Map([
  ['template', ANGULAR],
  ['host', [HOST]],
]);

/** Reads the `template` and the `host` of `@Component({ … })` or `@Directive({ … })`. */
export function readInlineTemplate(walker: Walker, decorator: Node): void {
  if (decorator.type !== 'CallExpression') return;
  const [settings] = decorator.arguments;
  const isComponent = /^(?:Component|Directive)$/.test(
    angularNameOf(walker, decorator.callee) ?? '',
  );
  if (!isComponent || settings?.type !== 'ObjectExpression') return;
  for (const one of settings.properties) {
    if (one.type !== 'Property') continue;
    const { start, end } = one.value;
    for (const syntax of SETTINGS.get(nameOf(one.key, one.computed) ?? '') ?? [])
      addNames(walker, syntax, walker.text.slice(start, end), start);
  }
}

/** What `inject(Cart)` or `TestBed.inject(Cart)` gives. Any other call gives what was `made`. */
export function injectedBy(
  walker: Walker,
  { callee }: NodeOf<'CallExpression' | 'NewExpression'>,
  made: Call,
): Term {
  const isInjection =
    callee.type === 'MemberExpression'
      ? nameOf(callee.property) === 'inject' && angularNameOf(walker, callee.object) === 'TestBed'
      : angularNameOf(walker, callee) === 'inject';
  const [type] = made.arguments;
  return isInjection && type ? { op: 'first', terms: [instance(type, []), made] } : made;
}
