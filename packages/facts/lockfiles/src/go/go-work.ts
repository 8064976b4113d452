import { ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import { directivesOf, settingsOf, statedBy, type GoSettings } from './directives';
import { MANIFESTS } from './files';

export type GoWork = GoSettings & { readonly uses: readonly string[] };

export const goWork = textFormat<GoWork>('go-work', MANIFESTS['go-work'], (text) => {
  const directives = directivesOf(text);
  if (!directives.ok) return directives;
  const settings = settingsOf(directives.value);
  const uses = statedBy(directives.value, 'use').map(({ value }) => value);
  if (!settings.go && uses.length === 0) return badShape('a Go workspace');
  return ok({ ...settings, uses });
});
