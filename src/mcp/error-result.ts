import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { PentimentoError } from '../platform/common/pentimento.error.js';
import { errorReply } from '../platform/common/reply.js';
import { fitText } from './fit-text.js';

/** It has no `structuredContent`, which clients would check against the schema of a success. */
export function errorResult(error: PentimentoError): CallToolResult {
  const reply = fitText(errorReply(error), 'Long texts and lists are cut to fit a chat.');
  return { isError: true, content: [{ type: 'text', text: JSON.stringify(reply) }] };
}
