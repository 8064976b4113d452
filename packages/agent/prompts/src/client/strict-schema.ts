// In strict mode OpenAI takes only a subset of JSON Schema, and answers 400 to anything else. This
// lists what is known to be inside it, so that a keyword nobody thought of costs only the strict flag.
import type { JsonMap } from '../settings';

const MOST = { levels: 10, properties: 5000, enumValues: 1000, characters: 120_000 };
const LONG_ENUM = { values: 250, characters: 15_000 };
const FORMATS = /^(?:date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
const TOP_LEVEL_REFERENCE = /^#(?:\/(?:\$defs|definitions)\/[^/]+)?$/;
const LOOKAROUND_OR_BACKREFERENCE = /\(\?<?[=!]|\\[1-9k]/;

const ANYWHERE = ['type', 'title', 'description', 'enum', 'const', 'anyOf'];
const AT_ROOT = ['$schema', '$defs', 'definitions'];
const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];
const STRUCTURE: Readonly<Record<string, readonly string[]>> = {
  object: ['properties', 'required', 'additionalProperties'],
  array: ['items'],
};
/** A fine-tuned model takes none of these. */
const CONSTRAINTS: Readonly<Record<string, readonly string[]>> = {
  string: ['pattern', 'format', 'minLength', 'maxLength'],
  number: BOUNDS,
  integer: BOUNDS,
  array: ['minItems', 'maxItems'],
};

interface Subschema {
  readonly schema: unknown;
  /** How many objects and arrays are around it. */
  readonly level: number;
}

export function isMap(value: unknown): value is JsonMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
const valuesOf = (map: unknown): unknown[] => (isMap(map) ? Object.values(map) : []);
const keysOf = (map: unknown): string[] => (isMap(map) ? Object.keys(map) : []);
const literalsOf = (schema: JsonMap): unknown[] => [
  ...listOf(schema.enum),
  ...('const' in schema ? [schema.const] : []),
];

function subschemasOf(schema: unknown, level: number): Subschema[] {
  if (!isMap(schema)) return [{ schema, level }];
  const beside = [...listOf(schema.anyOf), ...[schema.$defs, schema.definitions].flatMap(valuesOf)];
  const below = [...valuesOf(schema.properties), ...listOf(schema.items)];
  return [
    { schema, level },
    ...beside.flatMap((one) => subschemasOf(one, level)),
    ...below.flatMap((one) => subschemasOf(one, level + 1)),
  ];
}

function isClosed({ properties, required, additionalProperties }: JsonMap): boolean {
  const names = keysOf(properties);
  const listed = listOf(required);
  return (
    additionalProperties === false &&
    isMap(properties) &&
    names.length === listed.length &&
    names.every((name) => listed.includes(name))
  );
}

function hasPlainValues(schema: JsonMap): boolean {
  const { format, pattern } = schema;
  const literals = literalsOf(schema);
  return (
    (typeof format !== 'string' || FORMATS.test(format)) &&
    (typeof pattern !== 'string' || !LOOKAROUND_OR_BACKREFERENCE.test(pattern)) &&
    literals.every((one) =>
      typeof one === 'string' ? !/["\n\r\t]/.test(one) : one === null || typeof one !== 'object',
    ) &&
    (literals.length <= LONG_ENUM.values || literals.join('').length <= LONG_ENUM.characters)
  );
}

function isSupported(schema: JsonMap, isRoot: boolean, isFineTuned: boolean): boolean {
  const keywords = Object.keys(schema);
  if (typeof schema.$ref === 'string')
    return keywords.length === 1 && TOP_LEVEL_REFERENCE.test(schema.$ref);
  const types = listOf(schema.type).map(String);
  const tables = isFineTuned ? [STRUCTURE] : [STRUCTURE, CONSTRAINTS];
  const allowed = [
    ...ANYWHERE,
    ...(isRoot ? AT_ROOT : []),
    ...tables.flatMap((table) => types.flatMap((type) => table[type] ?? [])),
  ];
  return (
    (types.length > 0 || 'anyOf' in schema) &&
    keywords.every((keyword) => allowed.includes(keyword)) &&
    (!types.includes('object') || isClosed(schema)) &&
    (!types.includes('array') || isMap(schema.items)) &&
    hasPlainValues(schema)
  );
}

function isSmallEnough(schemas: readonly JsonMap[]): boolean {
  const properties = schemas.flatMap((schema) => keysOf(schema.properties));
  const definitions = schemas.flatMap((one) => [one.$defs, one.definitions].flatMap(keysOf));
  const literals = schemas.flatMap(literalsOf);
  return (
    properties.length <= MOST.properties &&
    literals.length <= MOST.enumValues &&
    [...properties, ...definitions, ...literals].join('').length <= MOST.characters
  );
}

/** Whether this model can be given this schema with `strict: true`. */
export function isStrict(root: JsonMap, model: string): boolean {
  const all = subschemasOf(root, 0);
  const schemas = all.map(({ schema }) => schema);
  return (
    root.type === 'object' &&
    !('anyOf' in root || 'enum' in root) &&
    all.every(({ level }) => level <= MOST.levels) &&
    schemas.every(isMap) &&
    schemas.every((schema) => isSupported(schema, schema === root, model.startsWith('ft:'))) &&
    isSmallEnough(schemas)
  );
}
