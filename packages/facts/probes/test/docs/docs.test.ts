import { descriptionIn } from '../../src/docs/description';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { docs } from '../../src/docs/probe';
import { runProbe } from '../run-probe';

const documentOf = async (file, text) =>
  (await runProbe(docs, { [file]: text })).rawArtifacts.documents[0];

test.each([
  ['# `shop` [![CI](a.svg)](b) ![x][y] #', 'shop'],
  ['```sh\n# install\n```\n# [Shop](https://example.test)', 'Shop'],
  ['---\ntitle: "Shop"\n---\nText', 'Shop'],
  ['====\nShop\n====\n', 'Shop'],
  ['= Shop\n', 'Shop'],
  ['![logo](a.png)\n\n## Contents\n\n# Later', null],
  ['Contents\n--------\n', null],
  ['Just text.', null],
  ['# *Shop* &amp; _Till_ my_own_name', 'Shop & Till my_own_name'],
  ['# `__init__` &lt;T&gt;', '__init__ <T>'],
  ['    # a comment in code\n\n# Shop', 'Shop'],
  ['+++\ntitle = "Shop"\n# a comment\n+++\n', 'Shop'],
])('the title of %j is %s', async (text, title) => {
  expect(await documentOf('README.md', text)).toMatchObject({ title });
});

test.each([
  ['# A\n\n## Status\n\nAccepted on a Monday', 'accepted'],
  ['# A\n\n| Status | Accepted |\n| - | - |', 'accepted'],
  ['# A\n\n* **Status:** proposed', 'proposed'],
  ['A\n===\n\nStatus\n------\n\nRejected', 'rejected'],
  ['# A\n\n## Status\n\n## Context\n\nThe status quo', null],
])('the status of %j is %s', async (text, status) => {
  expect(await documentOf('adr/1.md', text)).toMatchObject({ kind: 'adr', status });
});

test.each([
  ['README.rst', 'Shop\n----\n', { title: 'Shop' }],
  ['README.rst', '####\nShop\n####\n', { title: 'Shop' }],
  ['README.MD', '# Shop', { title: 'Shop' }],
  ['api.json', '{"openapi"  :\n"3.1.0", "info": {"title": "Shop"}}', { title: 'Shop' }],
  ['a.proto', 'import "a//b.proto"; package shop.v1;', { title: 'shop.v1' }],
  ['a.graphql', '  type Query { a: Int }', { format: 'graphql' }],
])('%s holding %j is %j', async (file, text, details) => {
  expect(await documentOf(file, text)).toMatchObject(details);
});

test.each([
  ['src/LICENSE_KEY.ts', 'export {};'],
  ['a.graphql', 'query {\ntype name\n}'],
])('%s holding %j is no document', async (file, text) => {
  expect(await documentOf(file, text)).toBeUndefined();
});

const NOTICE =
  'General Public License as published by the Free Software Foundation; either version';
const ours = readFileSync(join(__dirname, '../../../../../LICENSE'), 'utf8');
const BSD = 'Redistribution and use in source\nand binary forms, …';
const ISC = '… distribute this software for any purpose with or without fee is hereby granted';

test.each([
  [ours, 'MIT'],
  [`${ours}\n# Bundled\nApache License, Version 2.0`, 'MIT'],
  [ours.replace(/The above[^.]*\./, ''), 'MIT-0'],
  ['The MIT License', 'MIT'],
  [`GNU ${NOTICE} 2 of the License`, 'GPL-2.0'],
  [`GNU Lesser ${NOTICE} 2.1 of the License`, 'LGPL-2.1'],
  [BSD, 'BSD-2-Clause'],
  [`${BSD} may be used to endorse or promote`, 'BSD-3-Clause'],
  [`${ISC}, provided that`, 'ISC'],
  [`${ISC}.`, '0BSD'],
  [
    'GNU LESSER GENERAL PUBLIC LICENSE\n Version 3, …version 3 of the GNU General Public License, version 3',
    'LGPL-3.0',
  ],
  ['"Commons Clause" … Apache License Version 2.0', null],
  ['All rights reserved.', null],
])('licence %# is %j', async (text, spdx) => {
  expect(await documentOf('COPYING', text)).toMatchObject({ kind: 'license', spdx });
});

test('the summary has the nearest few of each kind, and counts the rest', async () => {
  const tree = Object.fromEntries(
    ['a/b/', 'a/', 'b/', 'c/', ''].map((folder) => [`${folder}README.md`, '']),
  );
  const { schemaSlice } = await runProbe(docs, { ...tree, 'z/AGENTS.md': '' });
  expect(schemaSlice.documents.map(({ file }) => file)).toEqual([
    'README.md',
    'a/README.md',
    'b/README.md',
    'z/AGENTS.md',
  ]);
  expect(schemaSlice).toMatchObject({
    counts: { readme: 5, agent_instructions: 1 },
    documents_omitted: 2,
  });
});

test.each([
  [
    'This is the repository of the runner.\n\nOther CI is a service that it talks to.',
    'This is the repository of the runner.',
  ],
  ['This functionality is in beta and may change.', undefined],
])('the README %j describes its project as %j', (body, description) => {
  expect(descriptionIn(body)).toBe(description);
});
