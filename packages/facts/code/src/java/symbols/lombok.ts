// The methods that Lombok writes for a field. They are in no source, so a use of one counts as a use of its field.
import { Flag, instance, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { fieldsIn } from './members';

type Annotations = ReadonlyMap<string, string>;

const isUsedBy = new WeakMap<Walker, boolean>();

function usesLombok(walker: Walker): boolean {
  if (!isUsedBy.has(walker)) isUsedBy.set(walker, walker.text.includes('lombok.'));
  return isUsedBy.get(walker) === true;
}

/** Each annotation's simple name, with all of its text. */
function annotationsOf(node: SyntaxNode): Annotations {
  const all = node.ofType('modifiers')?.children ?? [];
  return new Map(all.map((one) => [one.get('name')?.text.replace(/.*\./, '') ?? '', one.text]));
}

function declareMethod(walker: Walker, owner: Declaration, name: string, flags = 0): Declaration {
  const place = { at: 0, start: 0, end: 0 };
  return walker.declareIn(owner, 'method', name, place, Flag.implicit | Flag.exported | flags);
}

function declareAccessor(
  walker: Walker,
  owner: Declaration,
  field: Declaration,
  { name, gives, takesValue }: { name: string; gives: Term | undefined; takesValue: boolean },
): void {
  const method = walker.generateFor(field, 'method', name, field.flags & Flag.static, owner);
  method.type = gives;
  if (takesValue) method.parameters = [{ name: field.name, type: field.type, arity: 'required' }];
}

function instanceOf(declaration: Declaration): Term {
  return instance({ op: 'declared', declaration });
}

function declareBuilder(walker: Walker, type: Declaration, fields: readonly Declaration[]): void {
  const place = { at: 0, start: 0, end: 0 };
  const builder = walker.declareIn(type, 'class', `${type.name}Builder`, place, Flag.implicit);
  const gives = instanceOf(builder);
  declareMethod(walker, type, 'builder', Flag.static).type = gives;
  declareMethod(walker, type, 'toBuilder').type = gives;
  declareMethod(walker, builder, 'build').type = instanceOf(type);
  for (const field of fields)
    declareAccessor(walker, builder, field, { name: field.name, gives, takesValue: true });
}

/** Lombok calls the getter of `boolean active` and of `boolean isActive` `isActive`. */
function namesFor(name: string, isBoolean: boolean): Record<'get' | 'set' | 'with', string> {
  const bare = isBoolean ? name.replace(/^is(?=\p{Lu})/u, '') : name;
  const capital = bare.charAt(0).toUpperCase() + bare.slice(1);
  const get = (isBoolean ? 'is' : 'get') + capital;
  return { get, set: `set${capital}`, with: `with${capital}` };
}

/** A record's component is listed as its accessor. */
function componentsOf({ declarations }: Walker, record: Declaration): Declaration[] {
  const own = declarations.filter(({ parent }) => parent === record);
  const fields = own.filter(({ kind, flags }) => kind === 'field' && flags & Flag.implicit);
  return fields.map(
    (field) => own.find(({ kind, name }) => kind === 'method' && name === field.name) ?? field,
  );
}

/** Call it once the members of `type` are declared. */
export function declareLombokMembers(walker: Walker, type: Declaration, node: SyntaxNode): void {
  if (!usesLombok(walker)) return;
  const ofType = annotationsOf(node);
  const body = node.get('body');
  const members = (body?.ofType('enum_body_declarations') ?? body)?.children ?? [];
  const written = new Set(
    members.map(
      (one) => `${one.get('name')?.text ?? ''} ${one.get('parameters')?.children.length ?? ''}`,
    ),
  );
  for (const member of members) {
    const own = annotationsOf(member);
    const isBoolean = member.get('type')?.text === 'boolean';
    for (const field of fieldsIn(member)) {
      const all = field.flags & Flag.static ? own : new Map([...ofType, ...own]);
      const asks = (name: string, ...others: string[]): boolean =>
        all.has(name) ? !all.get(name)?.includes('NONE') : others.some((one) => all.has(one));
      const usual = namesFor(field.name, isBoolean);
      const isFluent = /fluent\s*=\s*true/.test(all.get('Accessors') ?? '');
      const { get, set } = isFluent ? { get: field.name, set: field.name } : usual;
      const gives = instanceOf(type);
      const accessors = [
        asks('Getter', 'Data', 'Value') && { name: get, gives: field.type, takesValue: false },
        asks('Setter', 'Data') && { name: set, gives, takesValue: true },
        asks('With') && { name: usual.with, gives, takesValue: true },
      ];
      for (const one of accessors)
        if (one && !written.has(`${one.name} ${Number(one.takesValue)}`))
          declareAccessor(walker, type, field, one);
    }
  }
  const components = node.type === 'record_declaration' ? componentsOf(walker, type) : [];
  for (const field of ofType.has('With') ? components : []) {
    const { with: name } = namesFor(field.name, false);
    declareAccessor(walker, type, field, { name, gives: instanceOf(type), takesValue: true });
  }
  const isBuilt = [node, ...members.filter((one) => one.type === 'constructor_declaration')]
    .map(annotationsOf)
    .some((all) => all.has('Builder') || all.has('SuperBuilder'));
  if (isBuilt) declareBuilder(walker, type, [...components, ...members.flatMap(fieldsIn)]);
}
