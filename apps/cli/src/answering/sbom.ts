import { toJson, counted } from '@codegenie/command-line';
import { NEEDS, sbom, type SbomOptions } from '@codegenie/answers';
import { build } from '../build';
import { fixedTime } from '../source-date';
import type { Asking } from './asking';

export async function answerSbom(
  asking: Asking,
  request: Pick<SbomOptions, 'format' | 'all'>,
): Promise<number> {
  const time = fixedTime(asking.host.env.SOURCE_DATE_EPOCH);
  const knowledge = await asking.know(NEEDS.sbom);
  const { document, warnings } = sbom(knowledge, { ...request, time, toolVersion: build.version });
  const status = asking.reply(document, () => toJson(document, 2));
  // Warnings about fixtures leave the confidence high, and fixtures are only listed with `all`.
  if (warnings.length > 0 && (request.all || knowledge.outputs.dependencies?.confidence !== 'high'))
    asking.host.stderr.write(
      `warning: the SBOM may be incomplete; "codegenie show dependencies" lists ${counted(warnings.length, 'warning')}\n`,
    );
  return status;
}
