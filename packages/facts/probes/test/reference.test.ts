import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { builtInProbes } from '../src';

const withoutNull = (schema) => schema.anyOf?.find(({ type }) => type !== 'null') ?? schema;

/** A table row for each list or object below `schema`, and one for its own plain fields. */
function rowsOf(schema, path = '') {
  const below = [];
  const fields = Object.entries<{ anyOf?: unknown }>(schema.properties).flatMap(
    ([name, written]) => {
      const field = withoutNull(written);
      const [inner, suffix] = field.type === 'array' ? [field.items, '[]'] : [field, ''];
      const label = `${name}${suffix}${written.anyOf || Array.isArray(field.type) ? '?' : ''}`;
      if (inner.properties) below.push(...rowsOf(inner, path === '' ? label : `${path}.${label}`));
      return inner.properties
        ? []
        : [`\`${label}\`${field.enum && name !== 'role' ? ` (${field.enum.join(', ')})` : ''}`];
    },
  );
  return [
    ...(fields.length > 0
      ? [`| ${path === '' ? 'top level' : `\`${path}\``} | ${fields.join(', ')} |`]
      : []),
    ...below,
  ];
}

test.each(builtInProbes)('docs/probes.md lists exactly the fields of $name', async (probe) => {
  const manual = readFileSync(join(__dirname, '../../../../docs/probes.md'), 'utf8');
  const section = manual.split(/^## /m).find((part) => part.startsWith(`\`${probe.name}\``)) ?? '';
  const table = /^\| In .*\n.*\n((?:\|.*\n)+)/m.exec(section)?.[1] ?? '';
  expect(table.replace(/ +/g, ' ').trimEnd().split('\n')).toEqual(
    rowsOf(z.toJSONSchema((await probe.load()).schema)),
  );
});
