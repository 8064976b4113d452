export { sbom, type SbomAnswer, type SbomOptions } from './sbom';
