// The part of the JDK that values of a repository's own types pass through, and the types that most often
// choose an overload. A method that is listed has all of its overloads, or takes `Object...`.
// `final` says that a type's supertypes are all listed.

const LANG = `package java.lang;
import java.util.*; import java.util.function.*; import java.util.stream.*; import java.io.*; import java.lang.reflect.*;
class Object { String toString(); boolean equals(Object o); int hashCode(); Class<?> getClass(); Object clone(); }
final class _boolean { Boolean _as; }
final class _double { Double _as; }
final class _float extends _double { Float _as; }
final class _long extends _float { Long _as; }
final class _int extends _long { Integer _as; }
final class _short extends _int { Short _as; }
final class _byte extends _short { Byte _as; }
final class _char extends _int { Character _as; }
final class Array<T> implements Serializable, Cloneable { T __item__; int length; T[] clone(); }
class Number implements Serializable { int intValue(); long longValue(); double doubleValue(); }
final class Boolean implements Serializable, Comparable<Boolean> { boolean _as; Boolean TRUE, FALSE; boolean parseBoolean(String s); Boolean valueOf(Object o); }
final class Double extends Number implements Comparable<Double> { double _as; double NaN, MAX_VALUE, MIN_VALUE, POSITIVE_INFINITY, NEGATIVE_INFINITY; double parseDouble(String s); Double valueOf(Object o); }
final class Float extends Number implements Comparable<Float> { float _as; Float valueOf(Object o); float NaN, MAX_VALUE, MIN_VALUE, POSITIVE_INFINITY, NEGATIVE_INFINITY; }
final class Long extends Number implements Comparable<Long> { long _as; long MAX_VALUE, MIN_VALUE; long parseLong(Object... o); Long valueOf(Object... o); }
final class Integer extends Number implements Comparable<Integer> {
  int _as; int MAX_VALUE, MIN_VALUE; int parseInt(Object... o); Integer valueOf(Object... o); String toString(Object... o); String toHexString(int i);
}
final class Short extends Number implements Comparable<Short> { short _as; short MAX_VALUE, MIN_VALUE; Short valueOf(Object... o); }
final class Byte extends Number implements Comparable<Byte> { byte _as; byte MAX_VALUE, MIN_VALUE; Byte valueOf(Object... o); }
final class Character implements Serializable, Comparable<Character> { char _as; Character valueOf(char c); char[] toChars(int c); }
final class Void {}
interface Cloneable {}
interface CharSequence { int length(); char charAt(int i); boolean isEmpty(); CharSequence subSequence(int a, int b); }
interface Appendable { Appendable append(Object... o); }
interface Comparable<T> { int compareTo(T o); }
interface Runnable { void run(); }
interface AutoCloseable { void close(); }
interface Readable {}
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> c) {} }
final class String implements CharSequence, Comparable<String>, Serializable {
  String substring(int... a); String trim(); String strip(); String intern(); String repeat(int n); String concat(String s);
  String toLowerCase(Object... o); String toUpperCase(Object... o); String replace(Object a, Object b);
  String replaceAll(String a, String b); String replaceFirst(String a, String b); String[] split(Object... o);
  String format(Object... o); String formatted(Object... o); String valueOf(Object... o); String join(Object... o);
  int indexOf(Object... o); int lastIndexOf(Object... o); int codePointAt(int i); char[] toCharArray(); byte[] getBytes(Object... o);
  boolean startsWith(Object... o); boolean endsWith(String s); boolean contains(CharSequence s); boolean isBlank();
  boolean matches(String s); boolean equalsIgnoreCase(String s); Stream<String> lines();
}
final class StringBuilder implements CharSequence, Appendable, Serializable {
  StringBuilder append(Object... o); StringBuilder insert(Object... o); String substring(int... a); int indexOf(Object... o);
}
final class StringBuffer implements CharSequence, Appendable, Serializable { StringBuffer append(Object... o); }
final class Class<T> implements Serializable, Type, GenericDeclaration {
  T cast(Object o); T[] getEnumConstants(); String getName(); String getSimpleName(); ClassLoader getClassLoader();
  InputStream getResourceAsStream(String s); java.net.URL getResource(String s); <A> A getAnnotation(Class<A> c);
  Class<?> getSuperclass(); Class<?> getEnclosingClass(); Class<?> getComponentType(); Class<?>[] getInterfaces();
  Type getGenericSuperclass(); Type[] getGenericInterfaces(); Method getMethod(Object... o); Method getDeclaredMethod(Object... o);
  Field getField(String s); Field getDeclaredField(String s); Method[] getDeclaredMethods(); Field[] getDeclaredFields();
}
class ClassLoader {}
class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); Class<E> getDeclaringClass(); }
class ThreadLocal<T> { T get(); void set(T t); <S> ThreadLocal<S> withInitial(Supplier<S> s); }
class Throwable implements Serializable { String getMessage(); Throwable getCause(); }
class Error extends Throwable {}
class Exception extends Throwable {}
class RuntimeException extends Exception {}
class IllegalArgumentException extends RuntimeException {}
class IllegalStateException extends RuntimeException {}
final class Math { <T> T min(T a, T b); <T> T max(T a, T b); <T> T abs(T a); }
final class System { PrintStream out, err; InputStream in; String getProperty(String... s); long nanoTime(); long currentTimeMillis(); }
`;

const UTIL = `package java.util;
import java.util.function.*; import java.util.stream.*;
interface Iterator<E> { E __item__; E next(); default boolean hasNext() {} default void forEachRemaining(Consumer<E> c) {} }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); }
interface Comparator<T> { int compare(T a, T b); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object o); Stream<E> stream(); Stream<E> parallelStream();
  boolean removeIf(Predicate<E> p); Object[] toArray(); <T> T[] toArray(T[] a);
}
interface List<E> extends Collection<E> {
  E get(int i); E getFirst(); E getLast(); E removeFirst(); E removeLast(); E set(int i, E e); E remove(int i); boolean remove(Object o);
  int indexOf(Object o); int lastIndexOf(Object o); List<E> subList(int a, int b); List<E> reversed(); ListIterator<E> listIterator(int... i);
  void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f); static <T> List<T> of(T... t); static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... t); static <T> Set<T> copyOf(Collection<T> c); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E element(); }
interface Deque<E> extends Queue<E> {
  E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast();
}
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); }
  V get(Object k); V put(K k, V v); V remove(Object... k); V getOrDefault(Object k, V v); V putIfAbsent(K k, V v);
  V computeIfAbsent(K k, Function<K, V> f); V compute(K k, BiFunction<K, V, V> f); V merge(K k, V v, BiFunction<V, V, V> f);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> c);
  int size(); boolean isEmpty(); boolean containsKey(Object k); static <A, B> Map<A, B> of(A a, B b, Object... more);
}
interface SortedMap<K, V> extends Map<K, V> {}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractMap<K, V> implements Map<K, V> {}
class ArrayList<E> extends AbstractList<E> { ArrayList(Collection<E> c) {} }
class LinkedList<E> extends AbstractList<E> implements Deque<E> {}
class Stack<E> extends AbstractList<E> { E pop(); E peek(); E push(E e); }
class ArrayDeque<E> implements Deque<E> {}
class PriorityQueue<E> implements Queue<E> {}
class HashSet<E> extends AbstractSet<E> { HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet(Collection<E> c) {} }
class TreeSet<E> extends AbstractSet<E> implements SortedSet<E> {}
class EnumSet<E> extends AbstractSet<E> {}
class HashMap<K, V> extends AbstractMap<K, V> {}
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> implements SortedMap<K, V> {}
class EnumMap<K, V> extends AbstractMap<K, V> {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Properties implements Map<Object, Object> { String getProperty(String... s); }
final class Locale {}
final class Optional<T> {
  T get(); T orElse(T t); T orElseGet(Supplier<T> s); T orElseThrow(Object... o); boolean isPresent(); Stream<T> stream();
  <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f); Optional<T> filter(Predicate<T> p);
  void ifPresent(Consumer<T> c); void ifPresentOrElse(Consumer<T> c, Runnable r); <U> Optional<U> of(U u); <U> Optional<U> ofNullable(U u);
}
final class Objects { <T> T requireNonNull(T t, Object... o); <T> T requireNonNullElse(T t, T u); }
final class Arrays { <T> List<T> asList(T... t); <T> Stream<T> stream(T[] t, int... i); <T> T copyOf(T t, Object... o); }
final class Collections {
  <T> List<T> unmodifiableList(List<T> l); <T> Set<T> unmodifiableSet(Set<T> s); <K, V> Map<K, V> unmodifiableMap(Map<K, V> m);
  <T> List<T> singletonList(T t); <T> Set<T> singleton(T t); <T> List<T> emptyList(); <T> Set<T> emptySet(); <K, V> Map<K, V> emptyMap();
}
`;

const FUNCTION = `package java.util.function;
interface Function<T, R> { R apply(T t); }
interface BiFunction<T, U, R> { R apply(T t, U u); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Consumer<T> { void accept(T t); }
interface BiConsumer<T, U> { void accept(T t, U u); }
interface Supplier<T> { T get(); }
interface Predicate<T> { boolean test(T t); }
interface BiPredicate<T, U> { boolean test(T t, U u); }
interface ToIntFunction<T> { int applyAsInt(T t); }
`;

const STREAM = `package java.util.stream;
import java.util.*; import java.util.function.*;
interface Stream<T> extends AutoCloseable {
  Stream<T> filter(Predicate<T> p); <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f);
  Stream<T> sorted(Comparator<T>... c); Stream<T> distinct(); Stream<T> limit(long n); Stream<T> skip(long n); Stream<T> peek(Consumer<T> c);
  IntStream mapToInt(ToIntFunction<T> f); void forEach(Consumer<T> c); List<T> toList(); Iterator<T> iterator(); long count();
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c);
  boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p); boolean noneMatch(Predicate<T> p); static <U> Stream<U> of(U... u);
}
`;

const CONCURRENT = `package java.util.concurrent;
import java.util.*; import java.util.function.*;
interface Callable<V> { V call(); }
interface Future<V> { V get(Object... o); }
class CompletableFuture<T> implements Future<T> {
  T join(); <U> CompletableFuture<U> thenApply(Function<T, U> f); CompletableFuture<Void> thenAccept(Consumer<T> c);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {}
class CopyOnWriteArrayList<E> implements List<E> {}
interface BlockingQueue<E> extends Queue<E> { E take(); }
`;

const IO = `package java.io;
interface Serializable {}
interface Closeable extends AutoCloseable {}
class IOException extends Exception {}
class File implements Serializable, Comparable<File> {
  java.nio.file.Path toPath(); String getName(); String getPath(); String getAbsolutePath(); File getParentFile();
}
class InputStream implements Closeable {}
class FilterInputStream extends InputStream {}
class BufferedInputStream extends FilterInputStream {}
class FileInputStream extends InputStream {}
class ByteArrayInputStream extends InputStream {}
class OutputStream implements Closeable {}
class FileOutputStream extends OutputStream {}
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); }
class PrintStream extends OutputStream implements Appendable {}
class Reader implements Readable, Closeable {}
class StringReader extends Reader {}
class BufferedReader extends Reader { String readLine(); }
class InputStreamReader extends Reader {}
class Writer implements Appendable, Closeable {}
class StringWriter extends Writer {}
class PrintWriter extends Writer {}
`;

const REFLECT = `package java.lang.reflect;
interface Type {}
interface ParameterizedType extends Type { Type getRawType(); Type[] getActualTypeArguments(); }
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type, AnnotatedElement { Type[] getBounds(); String getName(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> c); }
interface GenericDeclaration extends AnnotatedElement {}
interface Member { String getName(); Class<?> getDeclaringClass(); }
class AccessibleObject implements AnnotatedElement {}
class Executable extends AccessibleObject implements Member, GenericDeclaration {
  Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes();
}
final class Field extends AccessibleObject implements Member { Class<?> getType(); Type getGenericType(); }
final class Method extends Executable { Class<?> getReturnType(); Type getGenericReturnType(); }
final class Constructor<T> extends Executable { T newInstance(Object... o); }
`;

// An annotation processor sees types through these, and often has overloads for them beside those for reflection.
const MIRRORS = `package javax.lang.model.type;
import java.util.*; import javax.lang.model.element.*;
interface TypeMirror {}
interface PrimitiveType extends TypeMirror {}
interface NoType extends TypeMirror {}
interface ReferenceType extends TypeMirror {}
interface ArrayType extends ReferenceType { TypeMirror getComponentType(); }
interface DeclaredType extends ReferenceType { Element asElement(); TypeMirror getEnclosingType(); List<TypeMirror> getTypeArguments(); }
interface TypeVariable extends ReferenceType { Element asElement(); TypeMirror getUpperBound(); TypeMirror getLowerBound(); }
interface WildcardType extends TypeMirror { TypeMirror getExtendsBound(); TypeMirror getSuperBound(); }
interface ExecutableType extends TypeMirror { TypeMirror getReturnType(); List<TypeMirror> getParameterTypes(); }
`;

const ELEMENTS = `package javax.lang.model.element;
import java.util.*; import javax.lang.model.type.*;
final class Modifier extends Enum<Modifier> { Modifier PUBLIC, PROTECTED, PRIVATE, ABSTRACT, DEFAULT, STATIC, FINAL, SEALED, NON_SEALED, TRANSIENT, VOLATILE, SYNCHRONIZED, NATIVE, STRICTFP; }
interface Name extends CharSequence {}
interface AnnotationMirror { DeclaredType getAnnotationType(); }
interface Element {
  TypeMirror asType(); Name getSimpleName(); Set<Modifier> getModifiers(); Element getEnclosingElement();
  List<Element> getEnclosedElements(); List<AnnotationMirror> getAnnotationMirrors(); <A> A getAnnotation(Class<A> c);
}
interface VariableElement extends Element {}
interface TypeParameterElement extends Element { List<TypeMirror> getBounds(); }
interface TypeElement extends Element {
  Name getQualifiedName(); TypeMirror getSuperclass(); List<TypeMirror> getInterfaces(); List<TypeParameterElement> getTypeParameters();
}
interface ExecutableElement extends Element {
  TypeMirror getReturnType(); List<VariableElement> getParameters(); List<TypeMirror> getThrownTypes(); List<TypeParameterElement> getTypeParameters();
}
`;

export const library: readonly string[] = [
  LANG,
  UTIL,
  FUNCTION,
  STREAM,
  CONCURRENT,
  IO,
  REFLECT,
  MIRRORS,
  ELEMENTS,
  'package java.util.concurrent.atomic; class AtomicReference<V> { V get(); V getAndSet(V v); }',
  'package java.lang.annotation; interface Annotation { Class<?> annotationType(); }',
  'package java.lang.ref; class Reference<T> { T get(); } class WeakReference<T> extends Reference<T> {} class SoftReference<T> extends Reference<T> {}',
  'package java.util.regex; final class Pattern { Pattern compile(Object... o); Matcher matcher(CharSequence s); String pattern(); } final class Matcher { String group(Object... o); }',
  'package java.net; final class URL { URI toURI(); String toExternalForm(); } final class URI { URL toURL(); URI create(String s); }',
  'package java.nio.file; interface Path extends Iterable<Path>, Comparable<Path> { java.io.File toFile(); Path resolve(Object o); static Path of(Object... o); } final class Paths { Path get(Object... o); }',
  'package java.nio.charset; class Charset { Charset forName(String s); String name(); } final class StandardCharsets { Charset UTF_8, UTF_16, US_ASCII, ISO_8859_1; }',
];
