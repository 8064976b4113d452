import { ANSWERS, type ValuesOf } from '@codegenie/answers/catalog';
import { failureOf, type THRESHOLDS } from '@codegenie/answers/vulns';
import { ExitCode } from '@codegenie/errors';
import { build } from '../build';
import { fixedTime } from '../source-date';
import type { Asking } from './asking';

type Input = ValuesOf<typeof ANSWERS.vulns.input> & {
  readonly failOn?: (typeof THRESHOLDS)[number];
};

export async function printVulns(asking: Asking, { failOn, ...given }: Input): Promise<number> {
  const time = fixedTime(asking.host.env.SOURCE_DATE_EPOCH);
  const input = { ...given, time, toolVersion: build.version };
  const answer = await ANSWERS.vulns.ask(asking.repository, input);
  const status = await asking.show(ANSWERS.vulns, answer, input);
  const failure = failOn && failureOf(answer, failOn);
  if (!failure) return status;
  asking.host.stderr.write(`--fail-on ${failOn}: ${failure}\n`);
  return ExitCode.Findings;
}
