export { CodegenieError, type ErrorCode } from './codegenie-error';
export { ExitCode } from './exit-codes';
export { nearest } from './nearest';
export { err, ok, type Result } from './result';
export { messageOf, systemCodeOf } from './thrown';
