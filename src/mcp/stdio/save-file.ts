import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { type IterationFile, saveIteration } from '../../library/recipes/save-iteration.js';
import type { Connection } from '../../platform/client/connection.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { ToolCall } from '../protocol/handlers.js';
import { successResult } from '../results.js';

/** Finishes `save-iteration`: writes the file that the service's result links to. */
export async function saveFile(
  connection: Connection,
  call: ToolCall,
  linked: CallToolResult,
): Promise<CallToolResult> {
  const [block] = linked.content;
  if (linked.isError || block?.type !== 'text') return linked;
  const saveTo = call.arguments?.saveTo;
  if (typeof saveTo !== 'string') {
    throw new PentimentoError('VALIDATION_FAILED', 'Give saveTo, the file or folder to write to.');
  }
  const { sessionId, index, format } = (JSON.parse(block.text) as { data: IterationFile }).data;
  const file = { sessionId, index, format };
  return successResult(
    { data: { ...file, path: await saveIteration(connection, file, saveTo) } },
    false,
  );
}
