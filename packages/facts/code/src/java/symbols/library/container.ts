const UTIL = `package java.util;
import java.io.*; import java.util.function.*; import java.util.stream.*;
interface Iterator<E> { E __item__; E next(); default boolean hasNext() {} default void forEachRemaining(Consumer<E> c) {} }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); }
interface RandomAccess {}
interface Comparator<T> { int compare(T a, T b); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object o); Stream<E> stream(); Stream<E> parallelStream();
  boolean removeIf(Predicate<E> p); Object[] toArray(); <T> T[] toArray(T[] a);
}
interface SequencedCollection<E> extends Collection<E> {}
interface List<E> extends SequencedCollection<E> {
  E get(int i); E getFirst(); E getLast(); E removeFirst(); E removeLast(); E set(int i, E e); E remove(int i); boolean remove(Object o);
  int indexOf(Object o); int lastIndexOf(Object o); List<E> subList(int a, int b); List<E> reversed(); ListIterator<E> listIterator(int... i);
  void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f); static <T> List<T> of(T... t); static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... t); static <T> Set<T> copyOf(Collection<T> c); }
interface SequencedSet<E> extends Set<E>, SequencedCollection<E> {}
interface SortedSet<E> extends SequencedSet<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> {}
interface Queue<E> extends Collection<E> { E peek(); E poll(); E element(); }
interface Deque<E> extends Queue<E>, SequencedCollection<E> {
  E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast();
}
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); }
  V get(Object k); V put(K k, V v); V remove(Object... k); V getOrDefault(Object k, V v); V putIfAbsent(K k, V v);
  V computeIfAbsent(K k, Function<K, V> f); V compute(K k, BiFunction<K, V, V> f); V merge(K k, V v, BiFunction<V, V, V> f);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> c);
  int size(); boolean isEmpty(); boolean containsKey(Object k); static <A, B> Map<A, B> of(A a, B b, Object... more);
}
interface SequencedMap<K, V> extends Map<K, V> {}
interface SortedMap<K, V> extends SequencedMap<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractMap<K, V> implements Map<K, V> {}
class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {}
class AbstractSequentialList<E> extends AbstractList<E> {}
class ArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable { ArrayList(Collection<E> c) {} }
class LinkedList<E> extends AbstractSequentialList<E> implements Deque<E>, Cloneable, Serializable {}
class Vector<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable {}
class Stack<E> extends Vector<E> { E pop(); E peek(); E push(E e); }
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {}
class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {}
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> implements SequencedSet<E> { LinkedHashSet(Collection<E> c) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable {}
class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable {
  static <T> EnumSet<T> of(T... t); static <T> EnumSet<T> allOf(Class<T> c); static <T> EnumSet<T> noneOf(Class<T> c);
  static <T> EnumSet<T> copyOf(Collection<T> c);
}
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class LinkedHashMap<K, V> extends HashMap<K, V> implements SequencedMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {}
class EnumMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Dictionary<K, V> {}
class Hashtable<K, V> extends Dictionary<K, V> implements Map<K, V>, Cloneable, Serializable {}
class Properties extends Hashtable<Object, Object> { String getProperty(String... s); }
final class Locale implements Cloneable, Serializable { Locale ROOT, ENGLISH, US; Locale getDefault(Object... o); }
final class UUID implements Serializable, Comparable<UUID> { UUID randomUUID(); UUID fromString(String s); }
class Date implements Cloneable, Serializable, Comparable<Date> { long getTime(); java.time.Instant toInstant(); }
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
interface BaseStream<T, S> extends AutoCloseable {}
interface Stream<T> extends BaseStream<T, Stream<T>> {
  Stream<T> filter(Predicate<T> p); <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f);
  Stream<T> sorted(Comparator<T>... c); Stream<T> distinct(); Stream<T> limit(long n); Stream<T> skip(long n); Stream<T> peek(Consumer<T> c);
  IntStream mapToInt(ToIntFunction<T> f); void forEach(Consumer<T> c); List<T> toList(); Iterator<T> iterator(); long count();
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c);
  boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p); boolean noneMatch(Predicate<T> p); static <U> Stream<U> of(U... u);
}
`;

const CONCURRENT = `package java.util.concurrent;
import java.io.*; import java.util.*; import java.util.function.*;
interface Callable<V> { V call(); }
interface Future<V> { V get(Object... o); }
interface CompletionStage<T> {}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  T join(); <U> CompletableFuture<U> thenApply(Function<T, U> f); CompletableFuture<Void> thenAccept(Consumer<T> c);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {}
class CopyOnWriteArrayList<E> implements List<E>, RandomAccess, Cloneable, Serializable {}
interface BlockingQueue<E> extends Queue<E> { E take(); }
`;

export const CONTAINER_PACKAGES: readonly string[] = [
  UTIL,
  FUNCTION,
  STREAM,
  CONCURRENT,
  'package java.util.concurrent.atomic; class AtomicReference<V> implements java.io.Serializable { V get(); V getAndSet(V v); }',
];
