import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { ShortComparison, ShortIteration } from '../../../src/comparison/short-forms.js';
import type { Reply } from '../api/types.js';

/** As it arrives, with `image` written out as base64. */
export type ToolIteration = Omit<ShortIteration, 'image'> & { image: string };

export type ToolComparison = Omit<ShortComparison, 'iteration1' | 'iteration2'> &
  Record<'iteration1' | 'iteration2', ToolIteration>;

export const dataUrl = (mimeType: string, base64: string): string =>
  `data:${mimeType};base64,${base64}`;

/** A host that cuts a result short, or refuses a call, puts words of its own in the first block. */
export function replyOf<Data>({ content: [first] }: CallToolResult): Reply<Data> {
  const text = first?.type === 'text' ? first.text : '';
  try {
    const reply = JSON.parse(text) as Partial<Reply<Data>>;
    if (reply.status) return reply as Reply<Data>;
  } catch {
    // Reported below.
  }
  const error = `The host passed on no whole result. ${text.slice(0, 200)}`;
  return { status: 'error', code: 'INTERNAL', error };
}

/** The image block that follows a label which starts with these words. */
export function pictureOf({ content }: CallToolResult, label: string): string | undefined {
  const at = content.findIndex((block) => block.type === 'text' && block.text.startsWith(label));
  const block = at < 0 ? undefined : content[at + 1];
  return block?.type === 'image' ? dataUrl(block.mimeType, block.data) : undefined;
}
