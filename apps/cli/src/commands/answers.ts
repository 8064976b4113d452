// One command for each answer in the catalog. Most just print it; those named here do more.
import { ANSWERS, type Answer } from '@codegenie/answers/catalog';
import type { App } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { commandFor } from './answer-command';

const { brief, impact, report, sbom, show, vulns } = ANSWERS;

const WITH_HANDLERS: Readonly<Record<string, App['commands'][number]>> = {
  show: commandFor(show, {
    input: { subject: { type: 'text', argument: 'probe|path' } },
    run: async (asking, { subject }) =>
      (await import('../answering/show')).printShow(asking, subject),
  }),
  vulns: commandFor(vulns, {
    input: {
      ...vulns.input,
      failOn: {
        type: ['low', 'medium', 'moderate', 'high', 'critical'],
        flag: '--fail-on',
        help: '<low|medium|high|critical> Exit with 7 for a finding this severe or unrated, or if advisories are missing',
      },
    },
    run: async (asking, input) => (await import('../answering/vulns')).printVulns(asking, input),
  }),
  impact: commandFor(impact, {
    input: impact.input,
    run(asking, input) {
      // A script whose list of files came out empty must not be answered about other changes.
      if (input.files?.length || input.since !== undefined) return asking.print(impact, input);
      throw new CodegenieError(
        'BAD_USAGE',
        'impact needs to know what changed',
        'name files, or give --since <ref>',
      );
    },
  }),
  brief: commandFor(brief, {
    input: {
      ...brief.input,
      write: {
        type: 'path',
        flag: '--write',
        help: '<file> Maintain one marked block in this file, and leave the rest alone',
      },
      check: {
        type: 'boolean',
        flag: '--check',
        help: 'Write nothing, and exit 7 if the block (by default in AGENTS.md) is out of date',
      },
    },
    async run(asking, { write, check = false, ...input }) {
      if (write === undefined && !check) return asking.print(brief, input);
      const { maintainBlock } = await import('../answering/brief');
      const answer = await brief.ask(asking.repository, { ...input, isStable: true });
      return maintainBlock(asking, answer, write ?? 'AGENTS.md', check);
    },
  }),
  sbom: commandFor(sbom, {
    input: { format: sbom.input.format, all: sbom.input.all },
    run: async (asking, input) => (await import('../answering/sbom')).printSbom(asking, input),
  }),
  report: commandFor(report, {
    input: {
      title: report.input.title,
      output: {
        type: 'path',
        flag: '-o,--output',
        help: '<file> Where to write it; codegenie-report.html in the current folder by default',
      },
    },
    run: async (asking, { output = 'codegenie-report.html', title }) =>
      (await import('../answering/report')).writeReport(asking, output, title),
  }),
};

export const ANSWER_COMMANDS = Object.values<Answer>(ANSWERS).map(
  (answer) => WITH_HANDLERS[answer.name] ?? commandFor(answer),
);
