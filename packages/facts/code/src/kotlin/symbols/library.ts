// The part of Kotlin's library that values of a repository's own types pass through. As on the JVM,
// its basic types and collections are Java's, so that values keep their types between the two languages.

const PRIMITIVES = ['Boolean', 'Byte', 'Char', 'Double', 'Float', 'Int', 'Long', 'Short'].map(
  (name) => `typealias ${name} = java.lang._${name.toLowerCase()}
typealias ${name}Array = Array<${name}>
fun Any.to${name}(): ${name}`,
);

const COLLECTIONS = ['Collection', 'List', 'Set'].map(
  (name) => `typealias ${name}<T> = java.util.${name}<T>
typealias Mutable${name}<T> = java.util.${name}<T>
fun <T> ${name.toLowerCase()}Of(vararg t: T): ${name}<T>
fun <T> mutable${name}Of(vararg t: T): ${name}<T>
fun <T> empty${name}(): ${name}<T>
fun <T> Iterable<T>.to${name}(): ${name}<T>
fun <T> Iterable<T>.toMutable${name}(): ${name}<T>`,
);

const FUNCTIONS = [0, 1, 2, 3, 4].map((count) => {
  const types = ['A', 'B', 'C', 'D'].slice(0, count);
  const invoke = `fun invoke(${types.map((type) => `p${type}: ${type}`).join()}): R`;
  const all = [...types, 'R'].join();
  return `class Function${count}<${all}> {\n${invoke}\n}
class Extension${count}<T, ${all}>(val __receiver__: T) {\n${invoke}\n}`;
});

/** What arrays, collections, sequences and flows all have. `kept` is what holds their results. */
function operations(type: string, kept: string): string {
  const each = (names: string, rest: string): string[] =>
    names.split(' ').map((name) => `fun <T, R> ${type}<T>.${name}${rest}`);
  return [
    ...each('map mapNotNull', `(f: (T) -> R): ${kept}<R>`),
    ...each('flatMap', `(f: (T) -> ${kept}<R>): ${kept}<R>`),
    ...each('mapIndexed', `(f: (Int, T) -> R): ${kept}<R>`),
    ...each(
      'filter filterNot onEach sortedBy sortedByDescending distinctBy',
      `(f: (T) -> R): ${kept}<T>`,
    ),
    ...each('take drop', `(n: Int): ${kept}<T>`),
    ...each('filterNotNull distinct sorted reversed', `(): ${kept}<T>`),
    ...each('first firstOrNull last lastOrNull single find', '(f: (T) -> R = null): T'),
    ...each('any all none', '(f: (T) -> R = null): Boolean'),
    ...each('forEach collect sumOf count', '(f: (T) -> R = null): R'),
    ...each('forEachIndexed', '(f: (Int, T) -> R)'),
    ...each('associateBy', '(f: (T) -> R): Map<R, T>'),
    ...each('groupBy', '(f: (T) -> R): Map<R, List<T>>'),
    `fun <R> ${type}<*>.filterIsInstance(): ${kept}<R>`,
  ].join('\n');
}

const KOTLIN = `package kotlin
typealias Any = java.lang.Object
typealias Map<K, V> = java.util.Map<K, V>
typealias MutableMap<K, V> = java.util.Map<K, V>
typealias HashMap<K, V> = java.util.HashMap<K, V>
typealias ArrayList<T> = java.util.ArrayList<T>
typealias ArrayDeque<T> = java.util.ArrayDeque<T>
typealias Iterator<T> = java.util.Iterator<T>
typealias Sequence<T> = Iterable<T>
class KClass<T>(val java: Class<T>)
class Lazy<T>(val value: T)
data class Pair<A, B>(val first: A, val second: B)
fun <T, R> T.let(f: (T) -> R): R
fun <T, R> T.use(f: (T) -> R): R
fun <T, R> T.run(f: T.() -> R): R
fun <T> T.apply(f: T.() -> Unit): T
fun <T> T.also(f: (T) -> Unit): T
fun <T> T.takeIf(f: (T) -> Boolean): T
fun <T> T.takeUnless(f: (T) -> Boolean): T
fun <A, B> A.to(b: B): Pair<A, B>
fun <T, R> with(t: T, f: T.() -> R): R
fun <R> run(f: () -> R): R
fun <T> lazy(f: () -> T): Lazy<T>
fun <T> requireNotNull(t: T, f: () -> Any = null): T
fun <T> checkNotNull(t: T, f: () -> Any = null): T
fun <T> arrayOf(vararg t: T): Array<T>
fun <K, V> mapOf(vararg p: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg p: Pair<K, V>): Map<K, V>
fun <T> Iterable<T>.asSequence(): Iterable<T>
fun <K, V> Map<K, V>.getValue(k: K): V
fun <K, V> Map<K, V>.getOrPut(k: K, f: () -> V): V
val <K, V> Map<K, V>.values: Collection<V>
val <K, V> Map<K, V>.keys: Set<K>
val <T> Collection<T>.size: Int
val <T> Array<T>.size: Int
val CharSequence.length: Int
fun String.trimIndent(): String
fun String.plus(other: Any): String
fun String.repeat(n: Int): String
val Char.code: Int
${['and', 'or', 'xor', 'shl', 'shr', 'ushr'].map((name) => `fun Int.${name}(n: Int): Int\nfun Long.${name}(n: Long): Long`).join('\n')}
${[...PRIMITIVES, ...COLLECTIONS, ...FUNCTIONS].join('\n')}
${operations('Iterable', 'List')}
${operations('Array', 'List')}
`;

const FLOW = `package kotlinx.coroutines.flow
class Flow<T>
class SharedFlow<T> : Flow<T>
class StateFlow<T>(val value: T) : SharedFlow<T>
class MutableSharedFlow<T> : SharedFlow<T>
class MutableStateFlow<T>(value: T) : StateFlow<T>
${operations('Flow', 'Flow')}
`;

export const library: readonly string[] = [KOTLIN, FLOW];
