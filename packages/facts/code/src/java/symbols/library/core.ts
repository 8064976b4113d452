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
final class StringBuilder implements CharSequence, Appendable, Serializable, Comparable<StringBuilder> {
  StringBuilder append(Object... o); StringBuilder insert(Object... o); String substring(int... a); int indexOf(Object... o);
}
final class StringBuffer implements CharSequence, Appendable, Serializable, Comparable<StringBuffer> { StringBuffer append(Object... o); }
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

export const CORE_PACKAGES: readonly string[] = [
  LANG,
  'package java.lang.annotation; interface Annotation { Class<?> annotationType(); }',
  'package java.lang.ref; class Reference<T> { T get(); } class WeakReference<T> extends Reference<T> {} class SoftReference<T> extends Reference<T> {}',
  'package java.util.regex; interface MatchResult {} final class Pattern implements java.io.Serializable { Pattern compile(Object... o); Matcher matcher(CharSequence s); String pattern(); } final class Matcher implements MatchResult { String group(Object... o); }',
];
