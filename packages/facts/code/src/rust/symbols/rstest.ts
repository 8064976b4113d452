// rstest fills a parameter by calling the function of its name, which is looked for as any other is.
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { attributesOf } from './attributes';
import { textOf } from './paths';

const TAKES_FIXTURES = /^#\[(?:rstest::)?(?:rstest|fixture)\]/;
/** With any other attribute, such as `#[case]` or `#[from(other)]`, the value comes from elsewhere. */
const KEEPS_FIXTURE = /^#\[(?:future|with)\b/;

export function readFixtures(walker: Walker, item: SyntaxNode): void {
  if (!attributesOf(item).some(({ text }) => TAKES_FIXTURES.test(text))) return;
  let isFixture = true;
  for (const node of item.get('parameters')?.children ?? []) {
    if (node.type === 'attribute_item') {
      isFixture &&= KEEPS_FIXTURE.test(node.text);
      walker.visit(node);
      continue;
    }
    const name = node.get('pattern');
    if (isFixture && name?.type === 'identifier')
      walker.freeName(textOf(name).replace(/^_(?!_)/, ''), name.start, 'call');
    isFixture = true;
  }
}
