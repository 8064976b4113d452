import { mapped } from './mapped';

const LIBRARY = {
  'lib/things.kt':
    'package p\nclass A\nfun make() = A()\nfun A.grow() {}\nprivate class Hidden\ninternal object Inner',
  'lib/Named.kt': '@file:JvmName("Tools")\npackage p\nval LIMIT = 1',
  'lib/B.java': 'package p; public class B {}',
};

test.each([
  ['import p.A\nimport p.B as C', ['p.A > lib/things.kt', 'p.B > lib/B.java']],
  ['import p.make; import p.Inner', ['p.make > lib/things.kt', 'p.Inner > lib/things.kt']],
  ['package q\nimport q.E.On\nprivate enum class E { On }', ['q.E.On > X.kt']],
  ['import p.Hidden', ['p.Hidden > ?']],
  ['import kotlinx.coroutines.launch', ['kotlinx.coroutines.launch > (kotlinx.coroutines)']],
  ['import org.`fun`.X', ['org.fun.X > (org.fun)']],
  ['import p.*\nval x = LIMIT', ['p.* > lib/Named.kt']],
  ['package p\nfun f(b: B) = b.a.grow()', ['B > lib/B.java']],
  ['package p\nval a = make()', ['make > lib/things.kt']],
  ['import p.*\nval a = b.grow()', ['p.* > lib/things.kt']],
  ['package p\nimport q.Z as B\nval b = B()', ['q.Z > (q)']],
  ['package p\n/* /* A */ B */ val s = "A ${ "}" + \'"\' } B" + """B""""', []],
  ['package p\nval s = $$"${" + "\\${"\nclass X { fun make() = make() }', []],
])('resolves %j', async (text, expected) => {
  const { importsOf, warnings } = await mapped({ ...LIBRARY, 'X.kt': text });
  expect([importsOf('X.kt'), warnings]).toEqual([expected, []]);
});

test('Java imports a Kotlin class, and the class that holds the functions of a file', async () => {
  const text = 'import p.A; import static p.ThingsKt.make; import p.Tools;';
  expect((await mapped({ ...LIBRARY, 'X.java': text })).importsOf('X.java')).toEqual([
    'p.A > lib/things.kt',
    'p.ThingsKt.make > lib/things.kt',
    'p.Tools > lib/Named.kt',
  ]);
});

test('exports public top-level declarations', async () => {
  const lines = [
    '@Of(No::class) data class A(val no: Int) { class No }',
    'enum class B',
    'fun interface C',
    'suspend fun <T : Any> List<T>?.d() = object : C {}',
    'fun (() -> Unit).e() = No::class',
    'val Map<A, () -> B>.f get() = fun(no: Int) {}',
    'typealias G = A',
    'private const val NO = 1',
    'internal fun no() {}',
  ];
  expect((await mapped({ 'X.kt': lines.join('\n') })).exportsOf('X.kt')).toEqual([
    'class A',
    'enum B',
    'interface C',
    'function d',
    'function e',
    'const f',
    'type G',
  ]);
});

test.each(['val a = "b', 'val a = "${b"', `val a = ${'"${'.repeat(5000)}`])(
  'warns of a string that is not closed (%#)',
  async (text) => {
    expect((await mapped({ 'X.kt': text })).warnings).toMatchObject([{ code: 'BAD_SYNTAX' }]);
  },
);
