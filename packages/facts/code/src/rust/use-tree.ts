import { MOST_PARTS } from '../resolution';
import { isName, type Token } from '../scanner';
import { withoutRawMark } from './lexicon';

/** `name` is what it is called here, or `*`. A path that starts with `::` has an empty first part. */
export type Leaf = { path: string[]; name: string };

// A macro's variable, or the start of the next item.
const FOREIGN = /^(?:\$|use$|extern$)/;

/** The leaves of the tree that starts at `start`. None if it is not one, as in `use<'a>`. */
export function leavesAt(tokens: readonly Token[], start: number): Leaf[] {
  const leaves: Leaf[] = [];
  const branches: number[] = [];
  let path: string[] = [];
  let name = '';
  let isRenaming = false;
  for (let at = start; path.length <= MOST_PARTS; at += 1) {
    const text = tokens[at]?.text ?? '';
    if (text === ',' || text === '}' || text === ';') {
      if (name !== '') leaves.push({ path, name });
      if (text === ';') return leaves;
      if (text === '}' && branches.pop() === undefined) break;
      [path, name, isRenaming] = [path.slice(0, branches.at(-1) ?? 0), '', false];
    } else if (text === '{') {
      branches.push(path.length);
      name = '';
    } else if (text === ':') {
      if (path.length === 0) path.push('');
    } else if (text === 'as') isRenaming = true;
    else if (text === 'self' && path.length > 0) name = path.at(-1) ?? '';
    else if (text === '*') name = text;
    else if (isName(text) && !FOREIGN.test(text)) {
      name = withoutRawMark(text);
      if (!isRenaming) path.push(name);
    } else break;
  }
  return [];
}
