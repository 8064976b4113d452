export { serveProbe } from './second-thread/serve';
