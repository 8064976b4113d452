export {
  factsOf,
  filesNamed,
  notFound,
  type Knowledge,
  type Package,
  type ProbeName,
} from './knowledge';
export { foldersAbove, isWithin, projectFinder, reachable, type Project } from './projects';
export { cite, section, type Section } from './sections';
