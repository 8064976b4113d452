import { attributeOf, child, children, childText, parseXml } from '../src';
import { problemOf, valueOf } from './outcomes';

const project = valueOf(
  parseXml(`<?xml version="1.0"?>\r
<!-- 😀 -->
<m:project xmlns:m="urn:m">
  <group><item id="1"/></group>
  <group>
    <item id="2"> a &amp; <![CDATA[<b>]]> <inner>c</inner></item>
  </group>
  <name>Bj&oslash;rn&nbsp;&yuml; &ndash;</name>
</m:project>`),
);

test('gives local names, attributes, own text and lines', () => {
  expect(project).toMatchObject({ name: 'project', line: 3 });
  expect(children(project).map(({ name }) => name)).toEqual(['group', 'group', 'name']);
  const items = children(project, 'group', 'item');
  expect(items.map((item) => [attributeOf(item, 'id'), item.text, item.line])).toEqual([
    ['1', '', 4],
    ['2', 'a & <b>', 6],
  ]);
});

test('resolves Latin-1 entities and leaves other names as written', () => {
  expect(childText(project, 'name')).toBe('Bjørn\u00a0ÿ &ndash;');
});

test('finds nothing in what is missing or empty', () => {
  const missing = child(project, 'no', 'such');
  expect(children(missing)).toEqual([]);
  expect(attributeOf(missing, 'id')).toBeUndefined();
  expect(childText(project, 'group', 'item')).toBeUndefined();
});

test.each([
  { label: 'ISO-8859-1', body: '\xc3\xa9', saved: 'latin1', text: 'Ã©' },
  { label: 'ISO-8859-2', body: '\xb1', saved: 'latin1', text: 'ą' },
  { label: 'UTF-8', body: 'é', saved: 'latin1', text: '\ufffd' },
  { label: 'UTF-16', body: 'é', saved: 'utf8', text: 'é' },
  { label: 'unheard-of', body: 'é', saved: 'utf8', text: 'é' },
] as const)('reads $saved that is declared as $label', ({ label, body, saved, text }) => {
  const bytes = Buffer.from(`<?xml version="1.0" encoding="${label}"?><a>${body}</a>`, saved);
  expect(valueOf(parseXml(bytes)).text).toBe(text);
});

test('reads UTF-16 by its mark, and names it as the cause without one', () => {
  const text = '<?xml version="1.0" encoding="UTF-16"?><a>é</a>';
  expect(valueOf(parseXml(Buffer.from(`\ufeff${text}`, 'utf16le'))).text).toBe('é');
  expect(problemOf(parseXml(Buffer.from(text, 'utf16le')))?.message).toContain(
    'UTF-16 without a byte order mark',
  );
});

test.each(['<!ENTITY x "ha"><!ENTITY e "&x;&x;">', '<!ENTITY e SYSTEM "other.xml">'])(
  'ignores %s, and refuses its use',
  (subset) => {
    expect(parseXml(`<!DOCTYPE a [${subset}]><a/>`).ok).toBe(true);
    expect(problemOf(parseXml(`<!DOCTYPE a [${subset}]><a>&e;</a>`))?.code).toBe(
      'TOO_MANY_ENTITIES',
    );
  },
);

test.each(['<a>😀😀😀\n</b>', '\n<!-- open'])('names the line of the mistake in %j', (text) => {
  expect(problemOf(parseXml(text))).toMatchObject({ code: 'BAD_SYNTAX', line: 2 });
});
