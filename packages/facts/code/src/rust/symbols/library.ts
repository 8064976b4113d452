// The part of the standard library that values of a repository's own types pass through. Each type
// is written as a trait. Slices and arrays are `Vec`, and `str` is `String`.

/** A value of one of these is read as the value that it points to. */
export const POINTERS: readonly string[] =
  'Box Rc Arc Pin Cow ManuallyDrop LazyLock MutexGuard RwLockReadGuard RwLockWriteGuard RefMut'.split(
    ' ',
  );

const UNWRAPPING = `const __value__: T; const __item__: T;
  fn unwrap() -> T; fn expect() -> T; fn unwrap_or() -> T; fn unwrap_or_else() -> T; fn unwrap_or_default() -> T;
  fn map_or<R>(r: R, f: fn(T) -> R) -> R; fn map_or_else<R>(d: (), f: fn(T) -> R) -> R;
  fn or() -> Self; fn or_else() -> Self; fn cloned() -> Self; fn copied() -> Self; fn as_deref() -> Self; fn as_deref_mut() -> Self;
  fn iter() -> Iterator<T>; fn into_iter() -> Iterator<T>; fn context() -> Result<T>; fn with_context() -> Result<T>;`;

const MAP = `const __item__: (K, V); const __entry__: V; fn new() -> Self;
  fn get() -> Option<V>; fn get_mut() -> Option<V>; fn remove() -> Option<V>; fn insert() -> Option<V>; fn entry() -> Entry<V>;
  fn keys() -> Iterator<K>; fn values() -> Iterator<V>; fn values_mut() -> Iterator<V>; fn into_values() -> Iterator<V>;
  fn iter() -> Iterator<(K, V)>; fn iter_mut() -> Iterator<(K, V)>; fn into_iter() -> Iterator<(K, V)>;`;

const SEQUENCE = `const __item__: T; fn new() -> Self; fn with_capacity() -> Self;
  fn iter() -> Iterator<T>; fn iter_mut() -> Iterator<T>; fn into_iter() -> Iterator<T>; fn drain() -> Iterator<T>;
  fn get() -> Option<T>; fn get_mut() -> Option<T>; fn first() -> Option<T>; fn last() -> Option<T>; fn last_mut() -> Option<T>;
  fn pop() -> Option<T>; fn pop_front() -> Option<T>; fn pop_back() -> Option<T>; fn front() -> Option<T>; fn back() -> Option<T>;
  fn retain(f: fn(T)); fn sort_by(f: fn(T, T)); fn sort_by_key(f: fn(T)); fn to_vec() -> Self; fn as_slice() -> Self;`;

const TYPES = `
trait Any {
  fn clone() -> Self; fn to_owned() -> Self; fn default() -> Self; fn as_ref() -> Self; fn as_mut() -> Self; fn to_string() -> String;
}
trait String { fn new() -> String; fn from() -> String; fn as_str() -> String; fn trim() -> String; fn as_bytes() -> Vec<u8>; }
trait Option<T> { ${UNWRAPPING}
  fn map<R>(f: fn(T) -> R) -> Option<R>; fn and_then<R>(f: fn(T) -> R) -> R; fn filter(f: fn(T)) -> Self; fn take() -> Self;
  fn ok_or() -> Result<T>; fn ok_or_else() -> Result<T>; fn is_some_and(f: fn(T)); fn is_none_or(f: fn(T)); fn get_or_insert_with() -> T;
}
trait Result<T, E> { ${UNWRAPPING}
  const __error__: E; fn map<R>(f: fn(T) -> R) -> Result<R, E>; fn and_then<R>(f: fn(T) -> R) -> R; fn is_ok_and(f: fn(T));
  fn map_err<R>(f: fn(E) -> R) -> Result<T, R>; fn ok() -> Option<T>; fn err() -> Option<E>; fn unwrap_err() -> E;
}
trait Iterator<T> {
  const __item__: T; fn next() -> Option<T>; fn last() -> Option<T>; fn nth() -> Option<T>; fn peek() -> Option<T>;
  fn map<R>(f: fn(T) -> R) -> Iterator<R>; fn filter_map<R>(f: fn(T) -> Option<R>) -> Iterator<R>; fn flat_map<R>(f: fn(T)) -> Iterator<R>;
  fn filter(f: fn(T)) -> Iterator<T>; fn take_while(f: fn(T)) -> Iterator<T>; fn skip_while(f: fn(T)) -> Iterator<T>;
  fn find(f: fn(T)) -> Option<T>; fn find_map<R>(f: fn(T) -> R) -> R; fn max_by_key(f: fn(T)) -> Option<T>; fn min_by_key(f: fn(T)) -> Option<T>;
  fn any(f: fn(T)); fn all(f: fn(T)); fn for_each(f: fn(T)); fn position(f: fn(T)); fn fold<R>(r: R, f: fn(R, T)) -> R;
  fn rev() -> Iterator<T>; fn skip() -> Iterator<T>; fn take() -> Iterator<T>; fn chain() -> Iterator<T>; fn peekable() -> Iterator<T>;
  fn cloned() -> Iterator<T>; fn copied() -> Iterator<T>; fn into_iter() -> Iterator<T>; fn by_ref() -> Self;
  fn enumerate() -> Iterator<(usize, T)>; fn zip<R>() -> Iterator<(T, R)>; fn collect<R>() -> R;
}
trait IntoIterator<T> { const __item__: T; fn into_iter() -> Iterator<T>; }
trait Peekable<I>: I {}
trait Entry<V> { fn or_insert() -> V; fn or_insert_with() -> V; fn or_default() -> V; }
trait RefCell<T> { fn new<V>(v: V) -> RefCell<V>; fn borrow() -> T; fn borrow_mut() -> T; fn into_inner() -> T; }
trait Mutex<T> { fn new<V>(v: V) -> Mutex<V>; fn lock() -> Guard<T>; }
trait RwLock<T> { fn new<V>(v: V) -> RwLock<V>; fn read() -> Guard<T>; fn write() -> Guard<T>; }
trait Guard<T>: T { const __value__: T; fn unwrap() -> T; fn expect() -> T; }
trait OnceLock<T> { fn get() -> Option<T>; fn get_or_init() -> T; }
trait AsRef<T> { fn as_ref() -> T; }
trait Into<T> { fn into() -> T; }
${['Vec', 'VecDeque', 'HashSet', 'BTreeSet'].map((name) => `trait ${name}<T> { ${SEQUENCE} }`).join('\n')}
${['HashMap', 'BTreeMap', 'IndexMap'].map((name) => `trait ${name}<K, V> { ${MAP} }`).join('\n')}
${POINTERS.map((name) => `trait ${name} { fn new<T>(t: T) -> T; fn clone<T>(t: T) -> T; }`).join('\n')}
`;

/** `Any`, `Entry` and `Guard` are this library's own, and stand for nothing that code names. */
export const LIBRARY_TYPES: ReadonlySet<string> = new Set(
  TYPES.match(/(?<=^trait )(?!(?:Any|Entry|Guard)\b)\w+/gm),
);

export const library: readonly string[] = [TYPES];
