// The standard types that a repository's values pass through. `->` gives `__pointee__`, an index
// `__entry__` and a loop `__item__`.

const POINTERS = ['unique_ptr', 'shared_ptr', 'optional', 'reference_wrapper'];
const SEQUENCES = [
  'vector',
  'array',
  'deque',
  'list',
  'span',
  'set',
  'unordered_set',
  'queue',
  'stack',
  'initializer_list',
];
const MAPS = ['map', 'unordered_map', 'multimap'];
const POSITIONS = ['begin', 'cbegin', 'rbegin', 'end', 'find', 'lower_bound', 'upper_bound'];

function iterators(item: string): string {
  return POSITIONS.map((name) => `_iterator<${item}> ${name}(...);`).join(' ');
}

const STD = `namespace std {
template <class T> struct _iterator { T __pointee__; };
template <class A, class B> struct pair { A first; B second; };
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
${POINTERS.map((name) => `template <class T> struct ${name} { T __pointee__; T get(); T value(); T release(); };`).join('\n')}
${SEQUENCES.map(
  (name) => `template <class T> struct ${name} {
  T __item__; T __entry__; T at(...); T front(); T back(); T top(); T data();
  ${iterators('T')}
};`,
).join('\n')}
${MAPS.map(
  (name) => `template <class K, class V> struct ${name} {
  pair<K, V> __item__; V __entry__; V at(...);
  ${iterators('pair<K, V>')}
};`,
).join('\n')}
}`;

export const library: readonly string[] = [STD];
