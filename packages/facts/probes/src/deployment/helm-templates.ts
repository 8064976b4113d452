// What a chart's template says of its images, without being rendered.
import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';
import { imagesWrittenIn } from './values';

/** `path` leads to an image in the values, and `prefix` goes before the version. */
type Fallback = { path: string; prefix: string };

/** A chart as Helm scaffolds it leaves the tag empty, and its template falls back on `appVersion`. */
function fallbacksIn(text: string): Fallback[] {
  return text.split('{{').flatMap((part, index, parts) => {
    const action = part.split('}}', 1).join('').slice(0, 512);
    const path = /\.Values\.([\w.]+)\.tag\b/.exec(action)?.[1];
    if (!path || !action.includes('.Chart.AppVersion')) return [];
    // The same fallback also fills a label, and is compared with.
    const isLabel = /version"?: *"?$/i.test(parts[index - 1]?.slice(-20) ?? '');
    if (isLabel || /semverCompare/.test(action) || !/\b(?:default|coalesce|or)\b/.test(action))
      return [];
    const hasPrefix = action.includes('"v%s"') || parts[index - 1]?.endsWith(':v');
    return { path, prefix: hasPrefix ? 'v' : '' };
  });
}

/** The values whose `repository` is only the start of several images' names. */
function prefixesIn(text: string): string[] {
  const found = text.matchAll(/\.Values\.([\w.]{1,200})\.repository ?-?\}\}\//g);
  return Array.from(found, ([, path = '']) => path);
}

export const templateFile = textReader('chart-template', (text) =>
  ok({ fallbacks: fallbacksIn(text), prefixes: prefixesIn(text), images: imagesWrittenIn(text) }),
);
