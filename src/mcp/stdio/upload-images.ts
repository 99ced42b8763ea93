import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { baseFolderOf } from '../../library/files/base-folder.js';
import { findFiles } from '../../library/files/find-files.js';
import { Importer } from '../../library/importing/client/importer.js';
import { reportOf, summarise, type SentFile } from '../../library/importing/import-report.js';
import type { Connection } from '../../platform/client/connection.js';
import { parseInput } from '../../platform/input/parse-input.js';
import { importProgress, type CallControl, type ToolCall } from '../protocol/handler.js';
import { successResult } from '../results.js';
import { ImportImagesInput } from '../tools/import-images.input.js';

/** Does what `import-images` does, for a service that cannot read this machine's files. */
export async function uploadImages(
  service: Connection,
  call: ToolCall,
  { signal, onProgress }: CallControl,
): Promise<CallToolResult> {
  const { sessionId, paths, dryRun, erased } = parseInput(ImportImagesInput, call.arguments);
  const found = await findFiles(paths, { signal });
  const base = await baseFolderOf(paths);
  const importer = await Importer.open(service, {
    session: sessionId,
    base,
    dryRun,
    erased,
    signal,
  });
  const sent: SentFile[] = [];
  for await (const some of importer.import(found.files)) {
    sent.push(...some);
    onProgress?.(importProgress(sent.length, found.files.length));
  }
  const sessionCreated = importer.createdSessions.has(sessionId);
  const data = summarise({ sessionId, sessionCreated, ...reportOf(found, sent) });
  return successResult({ data }, true);
}
