// The calls in a class's body that define methods or mix modules in.
import { Flag, instance, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { perFile } from '../../syntax/per-file';
import { placeOf, type Walker } from '../../syntax/walker';
import { mayName, readBlock } from './calls';
import { argumentsOf, contextOf, declareMember, literalOf, methodFlags } from './context';
import { ownMember, selfIn, within } from './context';
import { constant } from './declarations';
import { declareAlias, readMethod } from './methods';

type Macro = (walker: Walker, call: SyntaxNode, type: Declaration) => void;

function define(
  walker: Walker,
  call: SyntaxNode,
  argument: SyntaxNode | undefined,
  suffix = '',
  flags = 0,
): Declaration | undefined {
  const name = literalOf(argument);
  if (name === undefined) return undefined;
  const place = {
    ...placeOf(call, argument),
    signature: `${call.get('method')?.text ?? ''} :${name}`,
  };
  return declareMember(walker, 'method', name + suffix, place, methodFlags(walker) | flags);
}

/** What the file defines with `def`, as `total=` or `self.limit`. That replaces what a macro made. */
const writtenOut = perFile(
  ({ text }) =>
    new Set(Array.from(text.matchAll(/\bdef ((?:self\.)?\w+[=?]?)/g), ([, name]) => name)),
);

function attributes(suffix: string, hasWriter = false): Macro {
  return (walker, call) => {
    const self = selfIn(walker, contextOf(walker).definesStatic);
    for (const argument of argumentsOf(call)) {
      walker.visit(argument);
      const method = define(walker, call, argument, suffix);
      if (!method || suffix !== '') continue;
      method.type = walker.implied(self, `@${method.name}`);
      if (hasWriter && writtenOut(walker).has(`${method.name}=`))
        define(walker, call, argument, '=');
      else if (hasWriter)
        walker.generateFor(method, 'method', `${method.name}=`, method.flags & Flag.static);
    }
  };
}

/** Active Support's, which both a class and its instances have. The first suffix is that of the definition. */
function classAttributes(own: string, ...others: string[]): Macro {
  return (walker, call) => {
    for (const argument of argumentsOf(call)) {
      walker.visit(argument);
      const name = literalOf(argument) ?? '';
      const isMade = (written: string): boolean => !writtenOut(walker).has(written);
      const method =
        isMade(`self.${name}${own}`) && define(walker, call, argument, own, Flag.static);
      if (!method) continue;
      for (const made of [own, ...others].map((suffix) => name + suffix)) {
        if (isMade(made)) walker.generateFor(method, 'method', made);
        if (made !== method.name && isMade(`self.${made}`))
          walker.generateFor(method, 'method', made, Flag.static);
      }
    }
    walker.visit(call.get('block'));
  };
}

/** The last module that is mixed in is the first to be asked. */
function mixIn(isIntoClass: boolean): Macro {
  return (walker, call, type) => {
    const modules = argumentsOf(call).map((one) => constant(walker, one, 'extend'));
    const isStatic = isIntoClass || contextOf(walker).definesStatic;
    type.supertypes.unshift(...modules.map((one) => (isStatic ? one : instance(one))));
  };
}

function setVisibility(isPublic: boolean): Macro {
  return (walker, call) => {
    const { visibility, definesStatic } = contextOf(walker);
    if (argumentsOf(call).length === 0) visibility.isPublic = isPublic;
    for (const argument of argumentsOf(call)) {
      const method = ownMember(walker, literalOf(argument) ?? '', definesStatic);
      if (method)
        method.flags = isPublic ? method.flags | Flag.exported : method.flags & ~Flag.exported;
      within(walker, { visibility: { isPublic } }, () => walker.visit(argument));
    }
  };
}

/** It defines a method for each of these arguments, and any of its symbols may name another. */
function defining(start: number, end?: number, flags = 0): Macro {
  return (walker, call) => {
    const given = argumentsOf(call);
    const block = call.get('block');
    const [method] = given.slice(start, end).map((one) => define(walker, call, one, '', flags));
    for (const one of end === 1 ? given.slice(1) : given) mayName(walker, one);
    walker.visitAll(given);
    if (block && method) readMethod(walker, method, block);
    else if (block) within(walker, { isStatic: flags !== 0 }, () => readBlock(walker, block));
  };
}

const MACROS = new Map<string, Macro>(
  Object.entries<Macro>({
    attr: attributes(''),
    attr_reader: attributes(''),
    attr_writer: attributes('='),
    attr_accessor: attributes('', true),
    class_attribute: classAttributes('', '=', '?'),
    config_accessor: classAttributes('', '='),
    ...Object.fromEntries(
      ['cattr', 'mattr', 'thread_cattr', 'thread_mattr'].flatMap((prefix): [string, Macro][] => [
        [`${prefix}_reader`, classAttributes('')],
        [`${prefix}_writer`, classAttributes('=')],
        [`${prefix}_accessor`, classAttributes('', '=')],
      ]),
    ),
    include: mixIn(false),
    prepend: mixIn(false),
    extend: mixIn(true),
    public: setVisibility(true),
    private: setVisibility(false),
    protected: setVisibility(false),
    alias_method: (walker, call) => declareAlias(walker, call, argumentsOf(call)),
    define_method: defining(0, 1),
    define_singleton_method: defining(0, 1, Flag.static),
    def_delegator: defining(-1),
    def_delegators: defining(1),
    delegate: defining(0),
    scope: defining(0, 1, Flag.static),
    belongs_to: defining(0, 1),
    has_one: defining(0, 1),
    has_many: defining(0, 1),
    has_and_belongs_to_many: defining(0, 1),
    module_function(walker, call, declaration) {
      declaration.supertypes.push({ op: 'declared', declaration });
      walker.visitAll(argumentsOf(call));
    },
    class_methods(walker, call) {
      within(walker, { definesStatic: true }, () => walker.visit(call.get('block')));
    },
  }),
);

/** At the top of a file, `include` gives a module's constants to all code. */
function includeEverywhere(walker: Walker, call: SyntaxNode): true {
  for (const argument of argumentsOf(call)) {
    const flags = Flag.shared | Flag.global;
    walker.declare('import', '*', placeOf(call, argument), flags).type = constant(
      walker,
      argument,
      'read',
    );
  }
  return true;
}

/** Whether it was one. `call` may be a bare word, such as `private`. */
export function readMacro(walker: Walker, call: SyntaxNode, name: string): boolean {
  const { type, method } = contextOf(walker);
  const macro = MACROS.get(name);
  if (!type && !method && name === 'include' && walker.isAmongMembers)
    return includeEverywhere(walker, call);
  if (!type || method || !macro) return false;
  macro(walker, call, type);
  return true;
}
