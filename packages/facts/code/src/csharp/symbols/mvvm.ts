// The members that the MVVM Toolkit's source generators write.
import { Flag, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { hasAttribute } from './heads';

function generateProperty(walker: Walker, origin: Declaration, name: string, type?: Term): void {
  if (name !== origin.name) walker.generateFor(origin, 'field', name, Flag.accessor).type = type;
}

/** `userName`, `_userName` and `m_userName` all give `UserName`. */
export function declareObservable(walker: Walker, field: Declaration, node: SyntaxNode): void {
  if (!hasAttribute(node, /^ObservableProperty(?:Attribute)?$/)) return;
  const stem = field.name.replace(/^(?:m_|_+)/, '');
  generateProperty(walker, field, stem.charAt(0).toUpperCase() + stem.slice(1), field.type);
}

/** `Save`, `OnSave` and `SaveAsync` all give `SaveCommand`. */
export function declareCommand(walker: Walker, method: Declaration, node: SyntaxNode): void {
  if (!hasAttribute(node, /^RelayCommand(?:Attribute)?$/)) return;
  const stem = method.name.replace(/^On(?=\P{Ll})/u, '');
  const isAsync = /\bTask\b/.test(node.get('returns')?.text ?? '');
  const name = `${isAsync ? stem.replace(/Async$/, '') : stem}Command`;
  generateProperty(walker, method, name, walker.builtin('IRelayCommand'));
}
