export * from '@codegenie/report/html';
