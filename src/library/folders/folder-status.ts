// What the command and the page say of a folder. It imports nothing that a browser lacks.
import { formatCount } from '../../platform/text/format-count.js';
import type { FolderStatusDto } from './folder.dto.js';

export function statusText({ state, pictures, waiting }: FolderStatusDto): string {
  return {
    importing: waiting > 0 ? `Importing, ${formatCount(waiting, 'picture')} to go` : 'Reading',
    watching: `Watching ${formatCount(pictures, 'picture')}`,
    missing: 'Missing; it is picked up when it returns',
    failed: 'Stopped by an error; trying again',
    paused: "Paused until 'pentimento serve' runs",
  }[state];
}
