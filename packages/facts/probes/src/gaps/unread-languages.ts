// The source languages whose imports and exports the code map does not read. A test compares this
// table with the registry of languages.

export interface UnreadLanguage {
  readonly name: string;
  readonly extensions: readonly string[];
  /** The purl types of the packages that it can import. Their languages' files can be imported too. */
  readonly ecosystems: readonly string[];
}

function language(name: string, extensions: string, ecosystems = ''): UnreadLanguage {
  return {
    name,
    extensions: extensions.split(' '),
    ecosystems: ecosystems.split(' ').filter(Boolean),
  };
}

const NATIVE = 'conan vcpkg bazel generic';

export const UNREAD_LANGUAGES: readonly UnreadLanguage[] = [
  language('C or C++', 'c h cc cpp cxx hh hpp hxx', NATIVE),
  language('CUDA', 'cu cuh', NATIVE),
  language('Objective-C', 'mm', 'cocoapods swift'),
  language('Swift', 'swift', 'cocoapods swift'),
  language('C#', 'cs', 'nuget'),
  language('Razor', 'razor cshtml', 'nuget'),
  language('F#', 'fs fsx', 'nuget'),
  language('Visual Basic', 'vb', 'nuget'),
  language('Ruby', 'rb', 'gem'),
  language('PHP', 'php', 'composer'),
  language('Scala', 'scala', 'maven'),
  language('Groovy', 'groovy', 'maven'),
  language('Clojure', 'clj cljc cljs', 'maven'),
  language('Elixir', 'ex exs', 'hex'),
  language('Erlang', 'erl', 'hex'),
  language('Gleam', 'gleam', 'hex'),
  language('Dart', 'dart', 'pub'),
  language('CoffeeScript', 'coffee', 'npm'),
  language('Glimmer', 'gjs gts', 'npm'),
  language('Marko', 'marko', 'npm'),
  language('MDX', 'mdx', 'npm'),
  language('Cython', 'pyx', 'pypi conda'),
  language('Jupyter', 'ipynb', 'pypi conda'),
  language('Haskell', 'hs'),
  language('OCaml', 'ml'),
  language('Julia', 'jl'),
  language('R', 'R'),
  language('Perl', 'pm'),
  language('Lua', 'lua'),
  language('Zig', 'zig'),
  language('Nim', 'nim'),
  language('Crystal', 'cr'),
  language('Elm', 'elm'),
  language('Solidity', 'sol'),
  language('Fortran', 'f90'),
];

const BY_EXTENSION = new Map(
  UNREAD_LANGUAGES.flatMap((one) => one.extensions.map((extension) => [extension, one] as const)),
);

export function unreadLanguageOf(path: string): UnreadLanguage | undefined {
  const dot = path.lastIndexOf('.');
  return dot < 0 ? undefined : BY_EXTENSION.get(path.slice(dot + 1));
}
