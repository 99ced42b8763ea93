import { readFile } from 'node:fs/promises';
import type { Resource, TextResourceContents } from '@modelcontextprotocol/sdk/types.js';
import { unlessMissing } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';

const PAGE = new URL('../../web/compare-app.html', import.meta.url);

/** It asks for no `csp` domains: the page is one file, and its pictures come in tool results. */
export const COMPARE_APP = {
  uri: 'ui://pentimento/compare.html',
  name: 'compare-app',
  title: 'Comparison viewer',
  description: 'Shows the result of compare-iterations in hosts that have MCP Apps.',
  mimeType: 'text/html;profile=mcp-app',
  _meta: { ui: { prefersBorder: true } },
} satisfies Resource;

export async function readCompareApp(): Promise<TextResourceContents> {
  const { uri, mimeType, _meta } = COMPARE_APP;
  const text = await readFile(PAGE, 'utf8').catch(unlessMissing);
  if (text !== undefined) return { uri, mimeType, _meta, text };
  throw new PentimentoError('NOT_FOUND', 'The viewer has not been built; run `npm run build`.');
}
