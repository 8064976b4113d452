import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  rpc: ['grpc'],
  test: ['googletest', 'catch2'],
};
