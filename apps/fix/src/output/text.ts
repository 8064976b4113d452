import { counted, inert, type Style } from '@codegenie/command-line';
import {
  describeMovement,
  type Fix,
  type FixPlan,
  type Flaw,
  type Unfixed,
} from '@codegenie/fixes';

const MOVED_SHOWN = 4;

const STRATEGIES = {
  lock: 'in the lock alone',
  parent: 'through a parent, within its range',
  range: 'by raising a range',
  override: 'with an override',
};

function detail(text: string): string[] {
  return text.split('\n').map((line, index) => `${index === 0 ? '    ' : '      '}${inert(line)}`);
}

function describeFlaws(flaws: readonly Flaw[]): string[] {
  const named = flaws.map(({ id, severity, reach }) => {
    const facts = [severity, reach].filter((one) => one && one !== 'unknown');
    return facts.length > 0 ? `${id} (${facts.join(', ')})` : id;
  });
  return named.length > 0 ? detail(named.join(', ')) : [];
}

function describeFix(fix: Fix, style: Style): string[] {
  const { package: one, to, through, ranges } = fix;
  const named = [one, ...through].map(({ name }) => name);
  const others = fix.moved.filter(({ name }) => !named.includes(name)).map(describeMovement);
  const more = others.length > MOVED_SHOWN ? `, and ${others.length - MOVED_SHOWN} more` : '';
  const title = describeMovement({ name: one.name, from: [one.version], to });
  return [
    `  ${style.green(inert(title))}  ${style.dim(STRATEGIES[fix.strategy])}`,
    ...describeFlaws(fix.advisories),
    ...(through.length > 0 ? detail(`with ${through.map(describeMovement).join(', ')}`) : []),
    ...ranges.flatMap((range) =>
      detail(`${range.file}: ${range.name} ${range.from} → ${range.to}`),
    ),
    ...(others.length > 0 ? detail(`also ${others.slice(0, MOVED_SHOWN).join(', ')}${more}`) : []),
  ];
}

function describeObstacle({ message, hint }: Unfixed): string[] {
  return [...detail(message), ...detail(`hint: ${hint}`)];
}

function describeUnfixed(unfixed: Unfixed, style: Style): string[] {
  const { package: one, advisories, planned, reason } = unfixed;
  const verb = reason === 'failed' ? 'tried' : 'planned';
  return [
    `  ${style.yellow(inert(`${one.name} ${one.version} stays`))}`,
    ...describeFlaws(advisories),
    ...(planned ? detail(`${verb} ${planned.map(describeMovement).join(', ')}`) : []),
    ...(reason === 'declined' ? [] : describeObstacle(unfixed)),
  ];
}

/** One missing tool holds up every fix of a lock, so the reason is given once. */
function describeDeclined(unfixed: readonly Unfixed[]): string[] {
  const declined = new Map(
    unfixed.filter(({ reason }) => reason === 'declined').map((one) => [one.message, one]),
  );
  return declined.size === 0
    ? []
    : ['  Not tried:', ...[...declined.values()].flatMap(describeObstacle)];
}

function describeFile(file: string, plan: FixPlan, style: Style): string[] {
  const fixes = plan.fixes.filter((one) => one.file === file);
  const unfixed = plan.unfixed.filter((one) => one.file === file);
  const [first] = fixes;
  const checks = first?.checks.filter((check) => fixes.every((fix) => fix.checks.includes(check)));
  return [
    style.bold(inert(file)) + (first?.tool ? style.dim(`  ${inert(first.tool)}`) : ''),
    ...fixes.flatMap((fix) => describeFix(fix, style)),
    ...unfixed.flatMap((one) => describeUnfixed(one, style)),
    ...describeDeclined(unfixed),
    ...(checks
      ? ['  Proved:', ...checks.map((check) => `    ${style.green('✓')} ${inert(check)}`)]
      : []),
    '',
  ];
}

function describeGaps(gaps: FixPlan['gaps']): string[] {
  const alike = new Map(gaps.map((gap) => [gap.message, gap]));
  return Array.from(alike.values(), ({ message, remedy }) => {
    const [first = '', ...others] = new Set(
      gaps.flatMap((gap) => (gap.message === message ? gap.file : [])),
    );
    const more = others.length > 0 ? ` and ${others.length} more` : '';
    return inert(`Not known: ${message} (${first}${more}). To settle it, ${remedy}.`);
  });
}

interface Outcome {
  readonly applied: boolean;
  readonly whenEmpty: string;
}

function summaryOf(
  { fixes, unfixed, changes, gaps }: FixPlan,
  { applied, whenEmpty }: Outcome,
): string {
  const all = [...fixes, ...unfixed];
  if (all.length === 0)
    return `${inert(whenEmpty)}${gaps.length > 0 ? ' in what could be read' : ''}.`;
  const count = (some: readonly (Fix | Unfixed)[]): number =>
    some.reduce((sum, { advisories }) => sum + Math.max(1, advisories.length), 0);
  const isUpgrade = all.every(({ advisories }) => advisories.length === 0);
  const share = `${count(fixes)} of ${isUpgrade ? counted(count(all), 'copy', 'copies') : counted(count(all), 'finding')}`;
  const verb = isUpgrade ? 'upgraded' : 'fixed';
  const files = inert(changes.map(({ file }) => file).join(', '));
  const untried = count(unfixed.filter(({ reason }) => reason === 'declined'));
  if (untried === count(all)) return `Nothing was tried, so it is not known what can be ${verb}.`;
  const rest = untried > 0 ? `, and ${untried} not tried` : '';
  if (applied) return `${share} ${verb}${rest}. Changed ${files}; install to use the new versions.`;
  return `${share} can be ${verb}${rest}.${changes.length > 0 ? ` --apply changes ${files}.` : ''}`;
}

export function describePlan(plan: FixPlan, outcome: Outcome, style: Style): string {
  const files = [...new Set([...plan.fixes, ...plan.unfixed].map(({ file }) => file))].sort();
  const lines = [
    ...files.flatMap((file) => describeFile(file, plan, style)),
    ...plan.notes.flatMap((note) =>
      note.split('\n').map((line, index) => `${index === 0 ? 'Note:' : ' '} ${inert(line)}`),
    ),
    ...describeGaps(plan.gaps),
    summaryOf(plan, outcome),
  ];
  return `${lines.join('\n')}\n`;
}
