import { PUBLISHING_MARKER } from '@codegenie/audit';
import { rememberRun, type Published, type Run } from './last-run';
import { probe } from './probing';
import { publish } from './publish';

/** The long way: run or recall each probe, and publish what they gave. */
export async function freshRun(run: Run): Promise<Published> {
  const { session, record, recordsRepeat, generatedAt } = run;
  const { outputs, executions, languages, trace } = await probe(session.plan);
  const { envelope, digests } = await publish(session.site.context, {
    outputs,
    gitCommit: session.plan.files.listing.gitCommit,
    generatedAt,
    onPublished: (published) => {
      // A run without a trace, as when a probe fails, takes the long way even when it is a repeat.
      const isRepeat = !trace && !session.site.context.has(PUBLISHING_MARKER);
      if (recordsRepeat || !isRepeat) record(executions, published, languages);
    },
  });
  if (trace) await rememberRun(session, { trace, envelope, digests, executions });
  return { envelope, executions, digests };
}
