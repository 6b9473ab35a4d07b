// A log on this computer, which the user can send with a report of a fault. An error's message can quote a cell or a
// file's name, so only codes, numbers and stack frames are written.
import { readFile } from 'node:fs/promises';
import { release } from 'node:os';
import { join } from 'node:path';
import { app } from 'electron';
// The library's entry for Electron would also listen to pages.
import logger from 'electron-log/node.js';
import { VERSION } from '@shared/about';
import { failureOf, type Failure } from '@shared/ipc/outcome';

export const logPath = (): string => join(app.getPath('userData'), 'logs', 'sfumato.log');

export const log = (line: string): void => logger.info(line);

export function logFailure(where: string, { code, trace }: Pick<Failure, 'code' | 'trace'>): void {
  if (trace) logger.error(`${where} failed: ${trace}`);
  else logger.warn(`${where} failed: ${code}`);
}

export const readLog = (): Promise<string> => readFile(logPath(), 'utf8').catch(() => '');

export function startLog(): void {
  logger.transports.console.level = false;
  logger.transports.file.resolvePathFn = logPath;
  log(
    `Sfumato ${VERSION} started on Electron ${process.versions.electron}, ${process.platform} ${release()} ${process.arch}`,
  );
  process.on('uncaughtExceptionMonitor', (error) => logFailure('main', failureOf(error)));
  process.on('unhandledRejection', (error) => logFailure('main', failureOf(error)));
  app.on('child-process-gone', (_, { type, name, reason, exitCode }) =>
    logger.error(`${name ?? type} is gone: ${reason}, exit code ${exitCode}`),
  );
  app.on('render-process-gone', (_, _page, { reason, exitCode }) =>
    logger.error(`The page is gone: ${reason}, exit code ${exitCode}`),
  );
}
