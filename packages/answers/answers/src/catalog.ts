// Every command line loads this entry point, so nothing heavy may be imported from it but lazily.
import { brief } from './catalog/brief';
import { calls } from './catalog/calls';
import { context } from './catalog/context';
import { diff } from './catalog/diff';
import { file } from './catalog/file';
import { impact } from './catalog/impact';
import { outline } from './catalog/outline';
import { owners } from './catalog/owners';
import { refs } from './catalog/refs';
import { report } from './catalog/report';
import { sbom } from './catalog/sbom';
import { show } from './catalog/show';
import { vulns } from './catalog/vulns';
import { where } from './catalog/where';
import { why } from './catalog/why';

export { checkValue } from './catalog/check-input';
export { defineAnswer, type Answer, type Context, type Description } from './catalog/define-answer';
export type { Input, Inputs, ValuesOf } from './catalog/input';

/** In the order of `--help`. */
export const ANSWERS = {
  show,
  why,
  vulns,
  owners,
  where,
  refs,
  calls,
  outline,
  file,
  impact,
  diff,
  brief,
  context,
  sbom,
  report,
};
