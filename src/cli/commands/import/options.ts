import { join } from 'node:path';
import envPaths from 'env-paths';
import type { ImportOptions } from '../../../library/importing/client/import-options.js';
import { loadSettings } from '../../../platform/config/load-settings.js';
import type { OutputOptions } from '../../with-service.js';

export type ImportCommandOptions = Omit<ImportOptions, 'base' | 'signal'> & OutputOptions;

/** A client of a remote service has no data folder, and is not given one for this. */
export function importCacheFolder(): string {
  const { serviceUrl, dataDir } = loadSettings();
  return join(serviceUrl ? envPaths('pentimento', { suffix: '' }).cache : dataDir, 'import-cache');
}
