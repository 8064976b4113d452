// What a language's reader calls as it walks one file's syntax tree. Positions are offsets in the text.
import { Flag, has, isDefinition, type Declaration, type Kind } from '../model/declaration';
import { either } from '../model/term';
import type { Call, Injected, Loose, Member, Name, Site, Term, Use } from '../model/term';
import { pack, type ReadFile } from '../stored/pack';
import { firstLineOf, signatureOf, type Description } from './descriptions';
import { lineFinder } from './lines';
import {
  applyAssignments,
  callsThrough,
  localsAmong,
  type Assignment,
  type NameAt,
} from './locals';
import { misreadWords, wordBefore } from './misread';
import { bindingsOf } from './scopes';
import type { Binding, Branch, Moment, Scope, Visibility } from './scopes';

export interface Place {
  /** Of its name. */
  readonly at: number;
  readonly start: number;
  readonly end: number;
  /** Where its signature starts, if annotations come first. */
  readonly headStart?: number;
  /** Where its body or value starts. */
  readonly headEnd?: number;
  /** In place of the text between those two. */
  readonly signature?: string;
  /** Its comment or docstring. */
  readonly comment?: string;
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export class Builder {
  readonly text: string;
  readonly file: Declaration;
  readonly lineAt: (offset: number) => number;
  readonly #visibility: Visibility;
  readonly #declarations: Declaration[] = [];
  readonly #descriptions = new Map<Declaration, Description>();
  readonly #sites: Site[] = [];
  readonly #suspects: Loose[] = [];
  readonly #names: NameAt[] = [];
  readonly #assignments: Assignment[] = [];
  readonly #inferred = new Set<Declaration>();
  readonly #builtins = new Map<string, Term>();
  readonly #specifiers = new Set<string>();
  #scope: Scope;
  #branch: Branch | undefined;
  #order = 0;
  #brokenLine: number | undefined;

  constructor(text: string, visibility: Visibility) {
    this.text = text;
    this.lineAt = lineFinder(text);
    this.#visibility = visibility;
    this.file = this.#create('file', '', { at: 0, start: 0, end: text.length }, 0, undefined);
    this.#scope = { parent: undefined, owner: this.file, kind: 'members', bindings: undefined };
  }

  /** The declaration that the reader is inside. */
  get owner(): Declaration {
    return this.#scope.owner;
  }

  /** All so far. */
  get declarations(): readonly Declaration[] {
    return this.#declarations;
  }

  /** Whether what is declared here is a member of `owner`, and not a local. */
  get isAmongMembers(): boolean {
    return this.#scope.kind === 'members';
  }

  /** Whether the code here may not run. */
  get isInBranch(): boolean {
    return this.#branch !== undefined;
  }

  /** Declares it here. Set its `type` and the rest afterwards. */
  declare(kind: Kind, name: string, place: Place, flags = 0): Declaration {
    const all = this.isAmongMembers ? flags : (flags | Flag.local) & ~Flag.shared;
    const declaration = this.#create(kind, name, place, all, this.owner);
    if (this.isInBranch && this.isAmongMembers) declaration.flags |= Flag.uncertain;
    const isBound = name !== '' && kind !== 'export' && kind !== 'extension';
    if (isBound && !has(declaration, Flag.hidden)) this.#bind(this.#scope, name, { declaration });
    return declaration;
  }

  /** Declares a member from outside its owner's body, as `self.size = 0` does. */
  declareIn(owner: Declaration, kind: Kind, name: string, place: Place, flags = 0): Declaration {
    return this.#create(kind, name, place, flags, owner);
  }

  /** Makes what was declared in another scope visible in this one too. */
  reveal(declaration: Declaration): void {
    this.#bind(this.#scope, declaration.name, { declaration, isRevealed: true });
  }

  /** Declares a member that a tool or a framework makes for `origin`. A use of it is a use of that. */
  generateFor(
    origin: Declaration,
    kind: Kind,
    name: string,
    flags = 0,
    owner: Declaration | undefined = origin.parent,
  ): Declaration {
    const all = Flag.generated | Flag.implicit | Flag.exported | flags;
    const made = this.#create(kind, name, { at: 0, start: 0, end: 0 }, all, owner);
    made.supertypes = [{ op: 'declared', declaration: origin }];
    return Object.assign(made, { line: origin.line });
  }

  /** Declares a local variable or a parameter. With `isFunctionWide`, blocks do not confine it. */
  local(name: string, value: Term, { isTyped = false, isFunctionWide = false } = {}): void {
    let scope = this.#scope;
    while (isFunctionWide && scope.kind === 'block' && scope.parent?.owner === scope.owner)
      scope = scope.parent;
    this.#bind(scope, name, { value, isTyped });
  }

  /** From here to the end of the branch, a local is known to be of this type. */
  narrow(name: string, value: Term): void {
    this.#bind(this.#scope, name, { value, isNarrowing: true });
  }

  /** Adds to what a variable of no stated type may hold, wherever it is declared. */
  assign(name: string, value: Term): void {
    this.#assignments.push({ name, value, moment: this.#now() });
  }

  /** Adds to the items of a variable that was given a list or a table as a literal. */
  addItem(name: string, value: Term): void {
    this.#assignments.push({ name, value, moment: this.#now(), isItem: true });
  }

  /** Notes that a member of `receiver` is given a value, where it may be declared elsewhere. */
  assignMember(receiver: Term, name: string, value: Term, flags = 0): void {
    // No definition is reached through a number or a string.
    if (value.op === 'nothing' || (value.op === 'builtin' && value.arguments.length === 0)) return;
    const place = { at: 0, start: 0, end: 0 };
    const assignment = this.#create('assignment', name, place, Flag.local | flags, this.owner);
    assignment.type = value;
    assignment.supertypes = [receiver];
  }

  /** The same, for what a class gives to a member that its base class may have too. */
  assignInherited(type: Declaration, name: string, value: Term): void {
    if (type.supertypes.length > 0)
      this.assignMember({ op: 'self', declaration: type }, name, value, Flag.override);
  }

  /** Whether this block has such a local already. A function's body has its parameters. */
  hasLocal(name: string): boolean {
    const { bindings, parent } = this.#scope;
    return [bindings, parent?.kind === 'function' ? parent.bindings : undefined].some((one) =>
      one?.has(name),
    );
  }

  /** Adds to what a declared variable of no stated type may hold. */
  infer(declaration: Declaration, value: Term): void {
    if (declaration.type && !this.#inferred.has(declaration)) return;
    declaration.type = declaration.type ? either([declaration.type, value]) : value;
    this.#inferred.add(declaration);
  }

  /** What the name means by the code so far, if this file decides that. */
  peek(name: string): Declaration | 'local' | undefined {
    const [first] = bindingsOf({ name, use: 'read' }, this.#now(), this.#visibility);
    return first && (first.declaration ?? 'local');
  }

  /** The member of a module that this name imports, if it means such an import here. */
  importedAs(name: string): { readonly module: string; readonly name: string } | undefined {
    const bound = this.peek(name);
    const source = typeof bound === 'object' && bound.kind === 'import' ? bound.type : undefined;
    if (source?.op !== 'member' || source.of.op !== 'module') return undefined;
    return { module: source.of.name, name: source.name };
  }

  /** Reads the members of a type, a namespace or an object. */
  members<Result>(owner: Declaration, read: () => Result): Result {
    return this.#inside(owner, 'members', read);
  }

  /** Reads what is evaluated where a function is defined: in Python, its decorators, defaults and annotations. */
  head<Result>(owner: Declaration, read: () => Result): Result {
    return this.#inside(owner, 'head', read);
  }

  /** Reads a function's parameters and body, or a variable's value. */
  body<Result>(owner: Declaration, read: () => Result): Result {
    return this.#inside(owner, 'function', read);
  }

  block<Result>(read: () => Result): Result {
    return this.#inside(this.owner, 'block', read);
  }

  /** Reads code that may not run. Only a language whose locals are `assigned` needs this. */
  branch(read: () => void, isLoop = false): void {
    const parent = this.#branch;
    this.#branch = { parent, isLoop };
    read();
    this.#branch = parent;
  }

  name(name: string, at: number, use: Use): Name {
    const term = this.freeName(name, at, use);
    this.#names.push({ name: term, moment: this.#now() });
    return term;
  }

  /** A name that no local can hide, as a Java method's is. */
  freeName(name: string, at: number, use: Use): Name {
    const line = this.lineAt(at);
    const scope = this.owner;
    return this.#site({ op: 'name', name, scope, line, use, call: undefined, declarations: [] });
  }

  /** Notes that a call constructs the class around it without naming it, as `new this()` does. */
  constructs(type: Declaration, at: number, call: Call): void {
    Object.assign(this.freeName(type.name, at, 'construct'), { declarations: [type], call });
  }

  member(of: Term, name: string, at: number, use: Use): Member {
    const line = this.lineAt(at);
    return this.#site({ op: 'member', name, scope: this.owner, line, use, call: undefined, of });
  }

  /** A use of a member that the source only suggests. `doubt` is one of `Doubt`. */
  suggested(of: Term, name: string, at: number, use: Use, doubt: number): Member {
    return Object.assign(this.member(of, name, at, use), { doubt });
  }

  /** A member that the source does not name, such as the `__enter__` of a `with`. */
  implied(of: Term, name: string): Term {
    return of.op === 'unknown' ? of : this.member(of, name, 0, 'none');
  }

  injected(name: string, at: number): Injected {
    const line = this.lineAt(at);
    const scope = this.owner;
    return this.#site({ op: 'injected', name, scope, line, use: 'call', call: undefined });
  }

  /** A word that may mean any definition of its name. */
  loose(name: string, at: number, use: Use): Loose {
    return this.#site(this.#word(name, at, use));
  }

  builtin(name: string, typeArguments: Term[] = []): Term {
    if (typeArguments.length > 0) return { op: 'builtin', name, arguments: typeArguments };
    const term = this.#builtins.get(name) ?? { op: 'builtin', name, arguments: [] };
    this.#builtins.set(name, term);
    return term;
  }

  /** The language's linker is asked about every specifier that is given here. */
  module(specifier: string): Term {
    this.#specifiers.add(specifier);
    return { op: 'module', name: specifier };
  }

  /** Keeps each word of code that could not be parsed, so that no use in it goes unmentioned. */
  unparsed(start: number, end: number): void {
    this.#brokenLine = Math.min(this.#brokenLine ?? Infinity, this.lineAt(start));
    const name = wordBefore(this.text, start);
    if (name !== undefined) this.#suspects.push(this.#word(name, start, 'read'));
    this.looseWords(start, end);
  }

  looseWords(start: number, end: number): void {
    for (const { 0: name, index } of this.text.slice(start, end).matchAll(WORD))
      this.loose(
        name,
        start + index,
        this.text[start + index + name.length] === '(' ? 'call' : 'read',
      );
  }

  membersOfFile(): Declaration[] {
    return this.#declarations.filter((one) => one.parent === this.file && !has(one, Flag.local));
  }

  finish(): ReadFile {
    applyAssignments(this.#assignments, this.#visibility, (...given) => this.infer(...given));
    const locals = localsAmong(this.#names, this.#visibility);
    const misread = misreadWords(this.#suspects, [this.#sites, this.#declarations], locals.keys());
    return pack({
      declarations: this.#declarations,
      descriptions: this.#descriptions,
      sites: this.#sites.concat(callsThrough(locals), misread),
      locals,
      specifiers: [...this.#specifiers],
      brokenLine: this.#brokenLine,
    });
  }

  #create(
    kind: Kind,
    name: string,
    { at, start, end, headStart = start, headEnd = end, signature, comment }: Place,
    flags: number,
    parent: Declaration | undefined,
  ): Declaration {
    const declaration: Declaration = {
      kind,
      name,
      flags,
      parent,
      line: this.lineAt(at),
      firstLine: this.lineAt(start),
      lastLine: this.lineAt(Math.max(start, end - 1)),
      type: undefined,
      parameters: [],
      typeParameters: [],
      supertypes: [],
    };
    this.#declarations.push(declaration);
    if (isDefinition(declaration)) {
      this.#descriptions.set(declaration, {
        signature: signatureOf(signature ?? this.text.slice(headStart, headEnd), kind === 'type'),
        documentation: comment === undefined ? '' : firstLineOf(comment),
      });
    }
    return declaration;
  }

  #word(name: string, at: number, use: Use): Loose {
    return { op: 'loose', name, scope: this.owner, line: this.lineAt(at), use, call: undefined };
  }

  #now(): Moment {
    return { scope: this.#scope, order: (this.#order += 1), branch: this.#branch };
  }

  #bind(scope: Scope, name: string, bound: Partial<Binding>): void {
    const { declaration, value, isTyped = false, isNarrowing = false, isRevealed = false } = bound;
    const order = (this.#order += 1);
    const binding = {
      declaration,
      value,
      isTyped,
      isNarrowing,
      isRevealed,
      order,
      branch: this.#branch,
    };
    scope.bindings ??= new Map();
    if (!scope.bindings.get(name)?.push(binding)) scope.bindings.set(name, [binding]);
  }

  #inside<Result>(owner: Declaration, kind: Scope['kind'], read: () => Result): Result {
    const parent = this.#scope;
    this.#scope = { parent, owner, kind, bindings: undefined };
    const result = read();
    this.#scope = parent;
    return result;
  }

  #site<One extends Site>(site: One): One {
    this.#sites.push(site);
    return site;
  }
}
