// From what `codegenie vulns` finds to a plan, so that the two agree on what a finding is.
import type { AdvisoryStore } from '@codegenie/advisories';
import { ANSWERS } from '@codegenie/answers/catalog';
import { openRepository, type Repository } from '@codegenie/answers/repository';
import type { Finding as Found } from '@codegenie/answers/vulns';
import { CodegenieError } from '@codegenie/errors';
import type { FixOptions } from './options';
import { planFixes } from './plan-fixes';
import type { Finding, FixPlan, FlawsOf, Unfixed } from './report';
import { homeOf } from './scratch/workbench';
import { absentPackages, gapsFor, isNamed, selectorFor, type Selection } from './selection';

/** It keeps no cache, so that nothing is written to the repository. */
export function repositoryAt(
  path: string,
  advisories: string | undefined,
  options: FixOptions,
): Repository {
  return openRepository(path, {
    advisories,
    cache: false,
    home: homeOf(options),
    signal: options.signal,
  });
}

export function flawsIn(store: AdvisoryStore): FlawsOf {
  return (version) =>
    store.flawsOf(version).map(({ id, aliases, severity, kind, fixed_in: fixedIn }) => ({
      id,
      aliases,
      severity,
      kind,
      fixedIn,
    }));
}

function findingOf({ id, aliases, severity, reach, kind, file, package: one }: Found): Finding {
  const version = one.version ?? one.range ?? '';
  return {
    id,
    aliases,
    severity,
    reach,
    kind,
    file,
    package: { ecosystem: one.ecosystem, name: one.name, version },
  };
}

function unlockedIn(found: Found): Unfixed {
  const { package: one, file, ...flaw } = findingOf(found);
  const message = 'every version in its range is affected, and no lock says which is installed';
  const hint =
    found.fixed_in === null
      ? `replace ${one.name}`
      : `raise the range to ${found.fixed_in}, or commit a lock`;
  return { package: one, file, advisories: [flaw], reason: 'unsupported', message, hint };
}

function checkStore(
  store: AdvisoryStore | undefined,
  { ids = [], advisories }: Selection,
): AdvisoryStore {
  const update = `run "codegenie-fix update-advisories${advisories === undefined ? '' : ` --advisories ${advisories}`}"`;
  if (store === undefined)
    throw new CodegenieError(
      'SETUP_NEEDED',
      'there are no advisories yet, so what is vulnerable is not known',
      update,
    );
  const unknown = ids.find((id) => store.describe(id) === undefined);
  if (unknown !== undefined)
    throw new CodegenieError(
      'NOT_FOUND',
      `no advisory in the store has the id "${unknown}"`,
      `check the id, or ${update}`,
    );
  return store;
}

/** `planFixes`, for the findings of `codegenie vulns`. */
export function planVulnerabilityFixes(
  path: string,
  selection: Selection,
  options: FixOptions,
): Promise<FixPlan> {
  const repository = repositoryAt(path, selection.advisories, options);
  return repository.withAdvisories(async (opened) => {
    const store = checkStore(opened, selection);
    options.onProgress?.('looking for vulnerable packages');
    const answer = await ANSWERS.vulns.ask(repository, {});
    const isSelected = selectorFor(selection);
    const ignored = answer.ignored.filter(isSelected);
    const named = selection.ids?.length ? ignored.filter(({ match }) => match === 'affected') : [];
    const found = [...answer.findings.filter(isSelected), ...named];
    const possible = answer.possible.filter(isSelected);
    const inevitable = possible.filter(({ match }) => match === 'whole_range');
    const plan = await planFixes(
      path,
      { kind: 'advisories', findings: found.map(findingOf), flawsOf: flawsIn(store) },
      options,
    );
    const clean = (selection.packages ?? []).filter(
      (name) => ![...found, ...possible].some((one) => isNamed(one.package, name)),
    );
    const counts = [
      ['Findings that the repository ignores', ignored.length - named.length],
      [
        'Findings that are only possible, which "codegenie vulns" lists',
        possible.length - inevitable.length,
      ],
    ] as const;
    const notes = [
      ...plan.notes,
      ...counts.flatMap(([what, count]) =>
        count > 0 ? `${what}, and that are left alone: ${count}.` : [],
      ),
      ...(await absentPackages(repository, clean)),
      ...answer.warnings,
    ];
    return {
      ...plan,
      unfixed: [...plan.unfixed, ...inevitable.map(unlockedIn)],
      notes,
      gaps: gapsFor(answer, selection, store),
    };
  });
}

/** `planFixes`, for one version. If there are advisories, a version that brings a flaw is refused. */
export function planUpgrade(
  path: string,
  { name, version, advisories }: { name: string; version: string } & Pick<Selection, 'advisories'>,
  options: FixOptions,
): Promise<FixPlan> {
  return repositoryAt(path, advisories, options).withAdvisories((opened) => {
    const store = advisories === undefined ? opened : checkStore(opened, { advisories });
    return planFixes(
      path,
      { kind: 'upgrade', name, version, flawsOf: store && flawsIn(store) },
      options,
    );
  });
}
