import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: ['django', 'flask', 'fastapi'],
  test: ['pytest'],
};
