/** `__key__` is what the first variable of a `range` gets. */
export const library: readonly string[] = [
  `package builtin
type _slice[T any] struct { __item__ T }
type _map[K any, V any] struct { __key__ K; __item__ V }
type _channel[T any] struct { __key__ T; __item__ T }
type error interface { Error() string }
func append[S any](slice S, more ...any) S
`,
  'package iter\ntype Seq[V any] struct { __key__ V }\ntype Seq2[K any, V any] struct { __key__ K; __item__ V }\n',
  'package sync\nfunc OnceValue[F any](make F) F\nfunc OnceValues[F any](make F) F\n',
  `package slices
func Clone[S any](slice S) S
func Values[T any](slice []T) struct { __key__ T }
`,
];
