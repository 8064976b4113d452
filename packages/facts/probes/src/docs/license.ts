import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';
import type { Details } from './facts';

/** A file may go on to list the licences of bundled code. Its own comes first. */
const HEAD_CHARS = 6000;

/** A phrase that opens a licence, in lower case and without punctuation, and its id given the text from there on. */
const LICENSES: readonly (readonly [
  phrase: string,
  id: string | ((text: string) => string | null),
])[] = [
  [
    'permission is hereby granted free of charge to any person obtaining a copy of this software',
    mit,
  ],
  ['redistribution and use in source and binary forms', bsd],
  [
    'distribute this software for any purpose with or without fee is hereby granted',
    (text): string => (text.slice(0, 150).includes('provided that') ? 'ISC' : '0BSD'),
  ],
  ['apache license version 2 0', 'Apache-2.0'],
  ['mozilla public license version 2 0', 'MPL-2.0'],
  ['mozilla public license v 2 0', 'MPL-2.0'],
  // The text of a GNU licence does not say whether later versions are allowed, hence the plain ids.
  ['gnu affero general public license version 3', 'AGPL-3.0'],
  ['gnu lesser general public license version 3', 'LGPL-3.0'],
  ['gnu lesser general public license version 2 1', 'LGPL-2.1'],
  ['gnu general public license version 3', 'GPL-3.0'],
  ['gnu general public license version 2', 'GPL-2.0'],
  ['eclipse public license v 2 0', 'EPL-2.0'],
  ['eclipse public license v 1 0', 'EPL-1.0'],
  ['european union public licence v 1 2', 'EUPL-1.2'],
  ['this is free and unencumbered software released into the public domain', 'Unlicense'],
  ['cc0 1 0 universal', 'CC0-1.0'],
  ['attribution 4 0 international', 'CC-BY-4.0'],
  ['attribution sharealike 4 0 international', 'CC-BY-SA-4.0'],
  ['boost software license version 1 0', 'BSL-1.0'],
  ['business source license 1 1', 'BUSL-1.1'],
  ['elastic license 2 0', 'Elastic-2.0'],
  ['server side public license version 1', 'SSPL-1.0'],
  ['the artistic license 2 0', 'Artistic-2.0'],
  ['sil open font license version 1 1', 'OFL-1.1'],
  ['blue oak model license version 1 0 0', 'BlueOak-1.0.0'],
  ['python software foundation license version 2', 'PSF-2.0'],
  ['the origin of this software must not be misrepresented', 'Zlib'],
];

function mit(text: string): string | null {
  if (
    !text.slice(0, 250).includes('without restriction') ||
    text.includes('used for good not evil')
  )
    return null;
  return text.includes('shall be included in all copies') ? 'MIT' : 'MIT-0';
}

function bsd(text: string): string {
  const terms = text.split('this software is provided', 1).join('');
  if (terms.includes('all advertising materials')) return 'BSD-4-Clause';
  return terms.includes('to endorse or promote') ? 'BSD-3-Clause' : 'BSD-2-Clause';
}

/** The short notice that stands in for the text of a GNU licence. */
function gnuNotice(text: string): string | null {
  const [, variant, version] =
    /gnu (lesser |affero )?general public license as published by the free software foundation (?:either )?version (2 1|[23])\b/.exec(
      text,
    ) ?? [];
  if (version === undefined) return null;
  const number = version === '2 1' ? '2.1' : `${version}.0`;
  return `${variant?.charAt(0).toUpperCase() ?? ''}GPL-${number}`;
}

function identify(head: string): string | null {
  const stated = /SPDX-License-Identifier:[ \t]*([\w.+() -]*[\w+)])/.exec(head.slice(0, 500))?.[1];
  if (stated !== undefined) return stated;
  const text = head.toLowerCase().replace(/[^a-z\d]+/g, ' ');
  // The Commons Clause turns any licence into another, which has no id.
  if (text.includes('commons clause')) return null;
  const [first] = LICENSES.map(([phrase, id]) => ({ at: text.indexOf(phrase), id }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  if (!first)
    return /^ ?(?:the )?mit license\b/.test(text) && text.length < 300 ? 'MIT' : gnuNotice(text);
  return typeof first.id === 'string' ? first.id : first.id(text.slice(first.at));
}

export const license = textReader<Details>('license', (text) =>
  ok({ spdx: identify(text.slice(0, HEAD_CHARS)) }),
);
