// The part of .NET that values of a repository's own types pass through. Interfaces are written as
// classes, and LINQ as their members. `sealed` says that a type's supertypes are all listed.
// Of two types with one name, the generic one comes first, since the reader means that one.

const USINGS =
  'using System; using System.Collections.Generic; using System.Linq; using System.Threading.Tasks;';

function delegates(): string {
  return [0, 1, 2, 3, 4]
    .map((count) => {
      const types = ['A', 'B', 'C', 'D'].slice(0, count);
      const parameters = types.map((type) => `${type} p${type}`).join();
      const action = count === 0 ? 'Action' : `Action<${types.join()}>`;
      return `delegate R Func<${[...types, 'R'].join()}>(${parameters}); delegate void ${action}(${parameters});`;
    })
    .join('\n');
}

const SYSTEM = `namespace System;
class Object { string ToString(); bool Equals(object o); bool Equals(object a, object b); int GetHashCode(); Type GetType(); }
sealed class Boolean {}
sealed class Double { double Parse(params object[] o); string ToString(params object[] o); }
sealed class Decimal {}
sealed class Single : Double {}
sealed class Int64 : Single, Decimal { long MaxValue, MinValue; long Parse(params object[] o); }
sealed class UInt64 : Single, Decimal {}
sealed class UInt32 : Int64, UInt64 {}
sealed class Int32 : Int64 { int MaxValue, MinValue; int Parse(params object[] o); }
sealed class Int16 : Int32 {}
sealed class Byte : Int16, UInt32 {}
sealed class Char : Int32 {}
class Enum { bool HasFlag(Enum e); }
class Type { string Name, FullName; }
class String : ReadOnlySpan<char> {
  char __item__; int Length; string Empty; bool IsNullOrEmpty(string s); bool IsNullOrWhiteSpace(string s);
  string Substring(params object[] o); string Trim(params object[] o); string TrimStart(params object[] o); string TrimEnd(params object[] o);
  string Replace(params object[] o); string ToLowerInvariant(); string ToUpperInvariant(); string[] Split(params object[] o);
  string Format(params object[] o); string Join(params object[] o); string Concat(params object[] o); int IndexOf(params object[] o);
  bool Contains(params object[] o); bool StartsWith(params object[] o); bool EndsWith(params object[] o);
}
class Array<T> : IList<T>, IReadOnlyList<T> { int Length; }
class Array { T[] Empty<T>(); }
class Span<T> { T __item__; int Length; }
class ReadOnlySpan<T> { T __item__; int Length; }
class Lazy<T> { T Value; }
class Tuple<A, B> { A Item1; B Item2; }
class IDisposable { void Dispose(); }
class Exception { string Message; Exception InnerException; }
delegate bool Predicate<T>(T t);
delegate int Comparison<T>(T a, T b);
delegate void EventHandler<T>(object sender, T e);
${delegates()}`;

const COLLECTIONS = `namespace System.Collections.Generic;
class IEnumerator<T> { T __item__; T Current; bool MoveNext(); }
class IEnumerable<T> {
  T __item__; IEnumerator<T> GetEnumerator(); List<T> ToList(); T[] ToArray(); HashSet<T> ToHashSet(params object[] o);
  IEnumerable<T> Where(Func<T, bool> f); IEnumerable<R> Select<R>(Func<T, R> f); IEnumerable<R> Select<R>(Func<T, int, R> f);
  IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> f); IEnumerable<R> OfType<R>(); IEnumerable<R> Cast<R>();
  IEnumerable<T> OrderBy<K>(Func<T, K> f, object c = null); IEnumerable<T> OrderByDescending<K>(Func<T, K> f, object c = null);
  IEnumerable<T> ThenBy<K>(Func<T, K> f, object c = null); IEnumerable<T> ThenByDescending<K>(Func<T, K> f, object c = null);
  IEnumerable<T> DistinctBy<K>(Func<T, K> f, object c = null); IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> f, object c = null);
  IEnumerable<T> Distinct(object c = null); IEnumerable<T> Skip(int n); IEnumerable<T> Take(int n); IEnumerable<T> Reverse();
  IEnumerable<T> SkipWhile(Func<T, bool> f); IEnumerable<T> TakeWhile(Func<T, bool> f); IEnumerable<T> AsEnumerable();
  IEnumerable<T> Concat(IEnumerable<T> e); IEnumerable<T> Union(IEnumerable<T> e); IEnumerable<T> Except(IEnumerable<T> e); IEnumerable<T> Append(T t);
  T First(Func<T, bool> f = null); T FirstOrDefault(Func<T, bool> f = null); T Last(Func<T, bool> f = null); T LastOrDefault(Func<T, bool> f = null);
  T Single(Func<T, bool> f = null); T SingleOrDefault(Func<T, bool> f = null); T ElementAt(int i); T MinBy<K>(Func<T, K> f); T MaxBy<K>(Func<T, K> f);
  bool Any(Func<T, bool> f = null); bool All(Func<T, bool> f); int Count(Func<T, bool> f = null); bool Contains(T t, IEqualityComparer<T> c = null);
  R Sum<R>(Func<T, R> f); R Min<R>(Func<T, R> f); R Max<R>(Func<T, R> f);
  Dictionary<K, T> ToDictionary<K>(Func<T, K> k); Dictionary<K, V> ToDictionary<K, V>(Func<T, K> k, Func<T, V> v, object c = null);
}
class IEqualityComparer<T> {}
class IAsyncEnumerable<T> { T __item__; IAsyncEnumerable<T> ConfigureAwait(bool b); }
class IReadOnlyCollection<T> : IEnumerable<T> { int Count; }
class IReadOnlyList<T> : IReadOnlyCollection<T> {}
class ICollection<T> : IEnumerable<T> { int Count; void Add(T t); bool Remove(T t); void CopyTo(T[] to, int at); }
class IList<T> : ICollection<T> { int IndexOf(T t); }
class ISet<T> : ICollection<T> {}
class List<T> : IList<T>, IReadOnlyList<T> {
  T Find(Predicate<T> p); List<T> FindAll(Predicate<T> p); int FindIndex(Predicate<T> p); bool Exists(Predicate<T> p);
  int RemoveAll(Predicate<T> p); void ForEach(Action<T> a); void Sort(Comparison<T> c);
}
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); bool TryDequeue(out T t); }
class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); bool TryPop(out T t); }
class KeyValuePair<K, V> { K Key; V Value; }
class IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
  V __entry__; ICollection<K> Keys; ICollection<V> Values; bool TryGetValue(K k, out V v); V GetValueOrDefault(K k, V v = default);
}
class IDictionary<K, V> : IReadOnlyDictionary<K, V> { void Add(K k, V v); }
class Dictionary<K, V> : IDictionary<K, V> {}`;

const TASKS = `namespace System.Threading.Tasks;
class Task<T> : Task { T __result__; T Result; Task<T> ConfigureAwait(bool b); Task<T> GetAwaiter(); T GetResult(); }
class Task { Task CompletedTask; Task ConfigureAwait(bool b); Task<R> FromResult<R>(R r); }
class ValueTask<T> { T __result__; T Result; ValueTask<T> ConfigureAwait(bool b); Task<T> AsTask(); ValueTask<T> GetAwaiter(); T GetResult(); }
class ValueTask { ValueTask ConfigureAwait(bool b); Task AsTask(); }`;

const CONCURRENT = `namespace System.Collections.Concurrent;
class ConcurrentDictionary<K, V> : IDictionary<K, V> { V GetOrAdd(params object[] o); bool TryRemove(K k, out V v); }
class ConcurrentQueue<T> : IReadOnlyCollection<T> { bool TryDequeue(out T t); }
class ConcurrentBag<T> : IReadOnlyCollection<T> {}`;

export const library: readonly string[] = [
  SYSTEM,
  COLLECTIONS,
  TASKS,
  CONCURRENT,
  'namespace System.Linq; class IQueryable<T> : IEnumerable<T> { IQueryable<T> Where(Func<T, bool> f); } class IGrouping<K, T> : IEnumerable<T> { K Key; } class IOrderedEnumerable<T> : IEnumerable<T> {}',
  'namespace System.Linq.Expressions; class Expression<T> : T { T Compile(); }',
  'namespace System.Collections.ObjectModel; class Collection<T> : IList<T> {} class ReadOnlyCollection<T> : IReadOnlyList<T> {}',
  'namespace System.Collections.Immutable; class ImmutableArray<T> : IReadOnlyList<T> {} class ImmutableList<T> : IReadOnlyList<T> {}',
].map((text) => `${USINGS}\n${text}`);
