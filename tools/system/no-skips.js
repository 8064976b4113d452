/** Fails the run if a test was skipped, since a green run must mean that every one was tried. */
module.exports = class NoSkips {
  constructor({ testNamePattern }) {
    this.isSelecting = testNamePattern !== undefined;
  }

  onRunComplete(_contexts, { testResults }) {
    const skipped = testResults
      .flatMap((file) => file.testResults)
      .filter(({ status }) => status !== 'passed' && status !== 'failed');
    if (skipped.length === 0 || this.isSelecting) return;
    const names = skipped.map(({ fullName }) => `  ${fullName}\n`).join('');
    this.error = new Error(`No system test may be skipped:\n${names}`);
    process.stderr.write(this.error.message);
  }

  getLastError() {
    return this.error;
  }
};
