// Tests make and remove many thousands of small files, which costs less in memory than on a disk.
const { accessSync, constants, readFileSync, statfsSync } = require('node:fs');

const FOLDER = '/dev/shm';
const LEAST_FREE_BYTES = 2 * 2 ** 30;

/** Linux's folder in memory, if it has room and lets programs run. A container's often does neither. */
function memoryFolder() {
  try {
    const mounts = readFileSync('/proc/mounts', 'utf8').split('\n');
    const mount = mounts.findLast((line) => line.includes(` ${FOLDER} tmpfs `));
    const { bavail, bsize } = statfsSync(FOLDER);
    accessSync(FOLDER, constants.W_OK);
    const isUsable = mount && !mount.includes('noexec') && bavail * bsize >= LEAST_FREE_BYTES;
    return isUsable ? FOLDER : undefined;
  } catch {
    return undefined;
  }
}

module.exports = { memoryFolder };
