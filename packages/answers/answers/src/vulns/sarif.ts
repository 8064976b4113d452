// SARIF 2.1.0, within what GitHub's code scanning asks for.
import type { Severity } from '@codegenie/advisories';
import { cite, sentencesOf } from '@codegenie/answer-kit';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { inevitableIn, type VulnsAnswer } from './answer';
import { isAdvice, type Finding } from './finding';
import { gravityOf, heldBy, placeOf } from './upgrades';

const SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';
const MOST_RESULTS = 25_000;

/** GitHub sorts alerts by a number. Without a score it is the least of the band, and unknown is not low. */
const LEAST_SCORES: Readonly<Record<Severity, number>> = {
  critical: 9,
  high: 7,
  medium: 4,
  unknown: 4,
  low: 0.1,
};

/** In a message, brackets make a link and braces a placeholder. */
function plain(text: string): { text: string } {
  return { text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function levelOf(finding: Finding): string {
  if (finding.severity === 'critical' || finding.severity === 'high') return 'error';
  return finding.severity === 'low' || isAdvice(finding) ? 'note' : 'warning';
}

function ruleOf(finding: Finding): object {
  const { id, aliases, summary, url, severity, score } = finding;
  const about = `${summary ?? id} (${[id, ...aliases.slice(0, 3)].join(', ')})`;
  const rating = Math.max(score ?? 0, LEAST_SCORES[severity]).toFixed(1);
  return {
    id,
    shortDescription: plain(summary ?? id),
    fullDescription: plain(about),
    help: plain(`Severity: ${gravityOf(finding)}. Run "codegenie vulns ${id}" for the evidence.`),
    ...(url !== null && { helpUri: url.replace(/[|^[\]{}\\`]|%(?![\da-f]{2})/gi, encodeURI) }),
    defaultConfiguration: { level: levelOf(finding) },
    properties: {
      tags: ['security', finding.kind],
      'security-severity': isAdvice(finding) ? '0.1' : rating,
    },
  };
}

function messageOf(finding: Finding): string {
  const { package: subject, id, kind, fixed_in: fix, chain } = finding;
  const remedy = fix === null ? 'No fix is known.' : `It is fixed in ${fix}.`;
  return [
    `${subject.name} ${heldBy(finding)} is affected by ${id} (${gravityOf(finding)}).`,
    kind === 'malware' ? 'Remove it.' : remedy,
    `Reach: ${placeOf(finding)}.`,
    chain ? `Chain: ${chain.packages.join(' → ')} (${cite(chain)}).` : [],
  ]
    .flat()
    .join(' ');
}

function resultOf(finding: Finding, ruleIndex: number, folder: string): object {
  const { id, package: subject, line } = finding;
  const file = posix.join(folder, finding.file);
  // A name that is not UTF-8 cannot be encoded as it is.
  const uri = String(Buffer.from(file)).split('/').map(encodeURIComponent).join('/');
  // Without the line, so that an alert outlives a change above it.
  const identity = JSON.stringify([id, subject.ecosystem, subject.name, subject.version, file]);
  return {
    ruleId: id,
    ruleIndex,
    level: levelOf(finding),
    message: plain(messageOf(finding)),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri },
          region: { startLine: line, startColumn: 1, endLine: line, endColumn: 1 },
        },
      },
    ],
    partialFingerprints: { primaryLocationLineHash: bareHex(identityDigest(identity)) },
    properties: { reach: finding.reach },
  };
}

/** What has no result of its own. */
export function leftOutOf(answer: VulnsAnswer): string[] {
  const doubtful = answer.possible.length - inevitableIn(answer).length;
  return [
    doubtful > 0 ? `${doubtful} possible, and not listed here; run "codegenie vulns"` : [],
    answer.ignored.length > 0 ? `${answer.ignored.length} ignored by exceptions` : [],
  ].flat();
}

export function sarifOf(answer: VulnsAnswer, toolVersion: string | undefined): object {
  const all = [...answer.findings, ...inevitableIn(answer)];
  const findings = all.slice(0, MOST_RESULTS);
  const rules = [...groupedBy(findings, ({ id }) => id).values()].map(([first]) => first);
  const positions = new Map(rules.map(({ id }, index) => [id, index]));
  const notes = [
    ...sentencesOf(answer.gaps),
    ...answer.warnings,
    ...leftOutOf(answer),
    ...(all.length > findings.length ? [`only the worst ${MOST_RESULTS} results are listed`] : []),
  ];
  const invocation = {
    // An empty run that claims success would close every open alert.
    executionSuccessful: !answer.gaps.some(({ kind }) => kind === 'no_advisories'),
    toolExecutionNotifications: notes.map((note) => ({ level: 'warning', message: plain(note) })),
  };
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'codegenie', version: toolVersion, rules: rules.map(ruleOf) } },
        invocations: [invocation],
        results: findings.map((one) =>
          resultOf(one, positions.get(one.id) ?? 0, answer.project.folder),
        ),
      },
    ],
  };
}
