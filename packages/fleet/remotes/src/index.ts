export { isClone, originOf } from './origin';
export { remoteOf, slugOf, slugOn, type Remote } from './remote';
