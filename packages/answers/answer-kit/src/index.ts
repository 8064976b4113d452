export {
  describeGaps,
  gapsFor,
  NotKnownError,
  noticesOf,
  sentencesOf,
  type Gap,
  type Notice,
  type WithGaps,
} from './gaps';
export { identityOf, type Identity } from './identity';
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
