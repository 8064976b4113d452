export { decodeText, encodingProblem, isLossy, parseText, withEncodingCause } from './decode';
