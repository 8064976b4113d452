import { factsOf, projectFinder, type Knowledge } from '@codegenie/answer-kit';

/** A function from a file to the folder of its project, which is `.` outside any. A walk asks of each file many times. */
export function projectPathFinder(knowledge: Knowledge): (file: string) => string {
  const projectsOf = projectFinder(factsOf(knowledge, 'build_system').projects);
  const known = new Map<string, string>();
  return (file) => {
    const path = known.get(file) ?? projectsOf(file)[0]?.path ?? '.';
    known.set(file, path);
    return path;
  };
}
