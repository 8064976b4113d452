// A file's most used definitions. Use is judged by the files that mention a name, since resolving
// every reference would take seconds.
import { groupedBy, sortedBy } from '@codegenie/probes/facts';
import type { Definition, Symbols } from '@codegenie/symbols';
import { posix } from 'node:path';
import { shortened } from './line';

/** Undefined once the searches have cost as much as a brief can afford. */
type UserFinder = (name: string) => ReadonlySet<string> | undefined;
type Signature = { readonly text: string; readonly isMember: boolean };
type Used = { readonly definition: Definition; readonly users: number | undefined };

/** Each name is searched for in every file, and this bounds names times files. */
const MOST_SEARCHES = 300_000;
const MOST_OF_A_FILE = 8;
const MOST_MEMBERS = 5;
const LONGEST_SIGNATURE = 150;

const TYPES = ['class', 'struct', 'interface', 'trait', 'enum', 'module', 'type'];
const CALLABLES = ['function', 'method', 'component'];
/** Every type has these, or they are not for callers. */
const ROUTINE =
  /^(?:_|operator\b|~)|^(?:toString|equals|hashCode|clone|fmt|default|description|to_s|inspect|Dispose|String)$|_missing\??$/i;
/** A name with no type and no parameters, or a line of Ruby that makes methods. */
const SAYS_LITTLE =
  /^(?:(?:export|public|pub|static|const|var|let|val) )*[\w$]+$|^(?:attr_\w+|alias\w*|define_method) /;
const TYPE_VARIABLE = /\b(?:TypeVar|ParamSpec|TypeVarTuple)\(|^_?T(?:_\w+|[A-Z][a-z]\w*)?\b/;

export function userFinder(symbols: Symbols, isTest: (file: string) => boolean): UserFinder {
  const known = new Map<string, Set<string>>();
  const { length } = symbols.files;
  const sources = new Set(symbols.files.filter((file) => !isTest(file)));
  return (name) => {
    if (!known.has(name) && sources.size > 0 && known.size * length < MOST_SEARCHES)
      known.set(name, new Set(symbols.mentioning(name).filter((file) => sources.has(file))));
    return known.get(name);
  };
}

function isWorthShowing({ name, kind, signature, exported }: Definition): boolean {
  if (!exported || signature === '' || SAYS_LITTLE.test(signature) || ROUTINE.test(name))
    return false;
  if (TYPES.includes(kind) || CALLABLES.includes(kind)) return true;
  return ['variable', 'constant'].includes(kind) && !TYPE_VARIABLE.test(signature);
}

/** Of overloads the first stands. Where nothing was counted, the longest body is taken to matter most. */
function mostUsed(
  definitions: readonly Definition[],
  count: (name: string) => number | undefined,
): Used[] {
  const rows = Array.from(
    groupedBy(definitions, ({ name }) => name),
    ([name, [definition]]) => ({
      definition,
      users: count(name),
    }),
  );
  return sortedBy(rows, ({ definition, users }) => [
    -(users ?? 0),
    definition.first_line - definition.last_line,
  ]);
}

function signatureOf({ signature, kind }: Definition): Signature {
  const text = shortened(signature.replace(/^(?:export|public|pub) /, ''), LONGEST_SIGNATURE);
  return { text, isMember: kind === 'method' };
}

/** Each type is followed by its methods. `users` is the count for the most used definition. */
export function signaturesIn(
  file: string,
  symbols: Symbols,
  usersOf: UserFinder,
): { signatures: Signature[]; users: number | undefined } {
  const all = symbols.definedIn(file).filter(isWorthShowing);
  const ownerOf = ({ qualified_name: name }: Definition): string => name.replace(/\.?[^.]*$/, '');
  const members = groupedBy(
    all.filter(({ kind }) => kind === 'method'),
    ownerOf,
  );
  const isOutermost = (one: Definition): boolean =>
    one.kind !== 'method' &&
    ['module', 'namespace', undefined].includes(symbols.parentOf(one)?.kind);
  // A module that only holds the rest is in every file of its project.
  const outermost = all.filter(
    (one) => isOutermost(one) && (one.kind !== 'module' || members.has(one.qualified_name)),
  );
  const ranked = mostUsed(outermost, (name) => usersOf(name)?.size);
  const signatures = ranked.slice(0, MOST_OF_A_FILE).flatMap(({ definition, users }, index) => {
    if (index > 0 && users !== undefined && users <= 1) return [];
    const owners = usersOf(definition.name);
    // A method's name means this method only where its type is named too.
    const count = (name: string): number | undefined => {
      const found = owners && usersOf(name);
      return found && [...found].filter((one) => owners.has(one)).length;
    };
    const methods = index < 2 ? mostUsed(members.get(definition.qualified_name) ?? [], count) : [];
    const shown = methods.slice(0, ranked.length > 2 ? MOST_MEMBERS - 2 : MOST_MEMBERS);
    return [definition, ...shown.map((one) => one.definition)].map(signatureOf);
  });
  const [first] = ranked;
  const repeatsItsFile =
    signatures.length === 1 &&
    TYPES.includes(first?.definition.kind ?? '') &&
    first?.definition.name === posix.parse(file).name;
  return {
    signatures: repeatsItsFile ? [] : signatures.slice(0, MOST_OF_A_FILE),
    users: first?.users,
  };
}
