export { decodeText } from './decode';
