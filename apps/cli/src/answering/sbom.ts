import { ANSWERS } from '@codegenie/answers/catalog';
import { counted, toJson } from '@codegenie/command-line';
import type { SbomOptions } from '@codegenie/answers';
import { build } from '../build';
import { fixedTime } from '../source-date';
import type { Asking } from './asking';

export async function printSbom(
  asking: Asking,
  input: Partial<Pick<SbomOptions, 'format' | 'all'>>,
): Promise<number> {
  const {
    document,
    warnings,
    gaps = [],
  } = await ANSWERS.sbom.ask(asking.repository, {
    ...input,
    time: fixedTime(asking.host.env.SOURCE_DATE_EPOCH),
    toolVersion: build.version,
  });
  // It is JSON with or without `--json`, and neither schema has room for our `format_version`.
  asking.write(toJson(document, 2));
  asking.warnOf(gaps);
  if (warnings.length > 0) {
    asking.host.stderr.write(
      `warning: the SBOM may be incomplete; "codegenie show dependencies" lists ${counted(warnings.length, 'warning')}\n`,
    );
  }
  return asking.statusWith(gaps);
}
