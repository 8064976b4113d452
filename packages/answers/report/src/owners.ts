import { factsOf, foldersAbove, type Knowledge } from '@codegenie/answer-kit';
import { compileOwnership, groupedBy, sortedBy, sortedOnce } from '@codegenie/probes/facts';

/** From a project's id to the owners of the files in its folder, those with the most files first. */
export function ownersFinder(
  knowledge: Knowledge,
  ids: ReadonlySet<string>,
): (id: string) => string[] {
  const { rules, dialect } = factsOf(knowledge, 'ownership');
  if (rules.length === 0) return () => [];
  const rulesFor = compileOwnership(rules, dialect ?? 'github');
  const ownersOf = (file: string): string[] =>
    sortedOnce(rulesFor(file).flatMap(({ owners }) => owners));
  const owned = knowledge.files.flatMap((file) => {
    const owners = ownersOf(file);
    return foldersAbove(file).flatMap((id) => (ids.has(id) ? { id, owners } : []));
  });
  const byProject = groupedBy(owned, ({ id }) => id);
  return (id) => {
    // A service without a folder has only its Compose file.
    const files = byProject.get(id) ?? [{ owners: ownersOf(id.replace(/#[^#]*$/, '')) }];
    const byOwner = groupedBy(
      files.flatMap(({ owners }) => owners),
      String,
    );
    return sortedBy([...byOwner], ([name, same]) => [-same.length, name]).map(([name]) => name);
  };
}
