import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { PentimentoError } from '../common/pentimento.error.js';
import { errorReply } from '../common/reply.js';

/** It has no `structuredContent`, which clients would check against the schema of a success. */
export function errorResult(error: PentimentoError): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: JSON.stringify(errorReply(error)) }] };
}
