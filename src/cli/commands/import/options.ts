import type { SendOptions } from '../../../client/importing/send-files.js';
import type { OutputOptions } from '../../with-service.js';

export type ImportCommandOptions = Pick<SendOptions, 'session' | 'split' | 'dryRun'> &
  OutputOptions;
