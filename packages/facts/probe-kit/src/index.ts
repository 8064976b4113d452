export { batchesOf, type Batch } from './batches';
export { readEach, textReader } from './read-files';
export { depthOf, groupedBy, mainOf, sortedBy, sortedOnce, withoutBlanks } from './rows';
