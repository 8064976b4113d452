import type { Package } from '@codegenie/answer-kit';

export function sourceText(source: Package['source']): string {
  if (!source) return 'the default registry';
  return source.revision === undefined ? source.url : `${source.url}#${source.revision}`;
}
