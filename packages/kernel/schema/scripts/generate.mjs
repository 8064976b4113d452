// Compiles the envelope's validator ahead of time: ajv takes longer to do that than a gather takes to run.
import Ajv2020 from 'ajv/dist/2020.js';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { readFileSync, writeFileSync } from 'node:fs';

const source = new URL('../src/', import.meta.url);
const schema = JSON.parse(readFileSync(new URL('envelope.schema.json', source), 'utf8'));
const ajv = new Ajv2020({ allowUnionTypes: true, code: { source: true, esm: true } });
writeFileSync(
  new URL('validator.gen.ts', source),
  `// @ts-nocheck\n${standaloneCode(ajv, ajv.compile(schema))}\n`,
);
