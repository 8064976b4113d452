import { makeFolder } from '@codegenie/testing';
import { benchWith, ECHO, NO_PROJECT } from './bench';

const onLinux = process.platform === 'linux' ? test : test.skip;

describe.each([
  ['gemini', 'gemini', '--skip-trust', '--yolo'],
  ['cursor', 'cursor-agent', '--trust', '--force'],
])('%s', (name, program, trust, bypass) => {
  const bench = benchWith({ [program]: ECHO, bwrap: ECHO });
  async function flagsWith(settings: object, task = {}) {
    const runner = await bench.open(name, settings);
    const place = { workspace: bench.workspace, project: NO_PROJECT };
    const { stdout } = await runner.agent({ ...place, prompt: 'Go.', ...task });
    return JSON.parse(stdout).args.filter((word) => word === trust || word === bypass);
  }

  test('is refused before any work, if it would have to trust a repository unsandboxed', async () => {
    const refusal = expect.objectContaining({
      message: expect.stringContaining('only in a folder that it trusts'),
      hint: expect.stringMatching(/--sandbox fs-only.*trust_workspace/),
    });
    const runner = await bench.open(name);
    expect(() => runner.accountFor(NO_PROJECT)).toThrow(refusal);
    await expect(flagsWith({})).rejects.toEqual(refusal);
    await expect(flagsWith({}, { isReadOnly: true })).rejects.toEqual(refusal);
    expect(await runner.command([program], bench)).toMatchObject({ outcome: 'succeeded' });
  });

  test('trusts an empty folder, and keeps its permission checks there', async () => {
    expect(await flagsWith({}, { workspace: makeFolder(), isReadOnly: true })).toEqual([trust]);
  });

  test.each([
    [{ trust_workspace: true }, [trust]],
    [{ bypass_permissions: true }, [bypass, trust]],
    [{ preset: name, command: [program, trust] }, [trust]],
    [{ command: [program] }, []],
  ])('with %j gets %j', async (settings, flags) => {
    expect(await flagsWith(settings)).toEqual(flags);
  });

  onLinux('trusts the workspace in the sandbox, even if it only reads', async () => {
    expect(await flagsWith({ sandbox: 'fs-only' })).toEqual([bypass, trust]);
    expect(await flagsWith({ sandbox: 'fs-only' }, { isReadOnly: true })).toEqual([trust]);
  });
});
