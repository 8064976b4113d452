// The built-in types that values of a repository's own types pass through. Any other is simply from
// outside. They are classes, since a repository's class could pass for an interface.

export const library: readonly string[] = [
  `
type Readonly<T> = T; type Partial<T> = T; type Required<T> = T; type NonNullable<T> = T;
type Omit<T, K> = T; type Pick<T, K> = T; type Exclude<T, U> = T; type Extract<T, U> = T;
type ReadonlyArray<T> = Array<T>; type ReadonlySet<T> = Set<T>; type ReadonlyMap<K, V> = Map<K, V>;
type PromiseLike<T> = Promise<T>; type WeakMap<K, V> = Map<K, V>; type WeakSet<T> = Set<T>;
type Iterator<T> = Iterable<T>; type IterableIterator<T> = Iterable<T>; type Generator<T> = Iterable<T>;
type AsyncIterable<T> = Iterable<T>; type AsyncGenerator<T> = Iterable<T>; type AsyncIterableIterator<T> = Iterable<T>;
declare class Record<K, V> { __entry__: V }
declare class Iterable<T> { __item__: T; next(): { value: T } }
declare class Number {}
declare class TypeGuard<T> extends Number { __guarded__: T }
declare class RegExp {}
declare class String extends Iterable<String> {
  split(): String[]; slice(): String; substring(): String; trim(): String; replace(): String; replaceAll(): String;
  toLowerCase(): String; toUpperCase(): String; toString(): String;
}
declare class Promise<T> {
  __awaited__: T;
  constructor(start: (resolve: (value: T) => void) => void);
  then<R>(use: (value: T) => R | Promise<R>): Promise<R>; catch<R>(use: () => R | Promise<R>): Promise<T | R>; finally(): Promise<T>;
  static resolve<V>(value: V | Promise<V>): Promise<V>;
  static all<V>(values: Iterable<V | Promise<V>>): Promise<V[]>;
}
declare class Array<T> extends Iterable<T> {
  at(): T; pop(): T; shift(): T; slice(): T[]; splice(): T[]; concat(): T[]; reverse(): T[]; toReversed(): T[]; join(): String;
  push(...items: T[]): Number; unshift(...items: T[]): Number;
  values(): Iterable<T>; entries(): Iterable<[Number, T]>;
  forEach(use: (item: T) => void): void; some(use: (item: T) => void): Number; every(use: (item: T) => void): Number;
  filter(use: (item: T) => void): T[]; find(use: (item: T) => void): T; findLast(use: (item: T) => void): T;
  findIndex(use: (item: T) => void): Number; findLastIndex(use: (item: T) => void): Number;
  sort(use?: (a: T, b: T) => void): T[]; toSorted(use?: (a: T, b: T) => void): T[];
  map<R>(use: (item: T) => R): R[]; flatMap<R>(use: (item: T) => R | R[]): R[];
  reduce<R>(use: (sum: R, item: T) => R, first?: R): R;
  static from<V>(items: Iterable<V>): V[];
  static from<V, R>(items: Iterable<V>, use: (item: V) => R): R[];
}
declare class Set<T> extends Iterable<T> {
  constructor(items?: Iterable<T>);
  add(item: T): Set<T>; forEach(use: (item: T) => void): void; keys(): Iterable<T>; values(): Iterable<T>;
}
declare class Map<K, V> extends Iterable<[K, V]> {
  get(key: K): V; set(key: K, value: V): Map<K, V>; forEach(use: (value: V, key: K) => void): void;
  keys(): Iterable<K>; values(): Iterable<V>; entries(): Iterable<[K, V]>;
}
declare class WeakRef<T> { deref(): T }
declare class Object {
  static keys(): String[]; static values<V>(of: Record<String, V>): V[]; static entries<V>(of: Record<String, V>): [String, V][];
  static freeze<T>(value: T): T; static assign<T, U>(target: T, source: U): U & T; static create<T>(prototype: T): T;
}
`,
];
