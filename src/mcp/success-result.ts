import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { successReply } from '../common/reply.js';
import {
  CHAT_CHARACTERS,
  FRAME_CHARACTERS,
  MESSAGE_BYTES,
  MIN_PICTURE_CHARACTERS,
  pictureBytesIn,
} from './budgets.js';
import type { LabelledPicture, ToolOutcome } from './tool.js';

/** The reply as JSON text, then as many bytes of each picture as the budget leaves room for. */
export async function successResult(
  outcome: ToolOutcome,
  isStructured: boolean,
): Promise<CallToolResult> {
  const { data, pictures = [], fallbacks = [], holdsOriginals = false } = outcome;
  const roomBeside = (text: string): number =>
    CHAT_CHARACTERS - (holdsOriginals ? 0 : JSON.stringify(text).length);
  const minRoom = FRAME_CHARACTERS + pictures.length * MIN_PICTURE_CHARACTERS;

  let reply = successReply(data);
  let text = JSON.stringify(reply);
  for (const fallback of fallbacks) {
    if (roomBeside(text) >= minRoom) break;
    reply = successReply(fallback);
    text = JSON.stringify(reply);
  }

  const result: CallToolResult = {
    content: [{ type: 'text', text }, ...(await blocksOf(pictures, roomBeside(text)))],
    ...(isStructured && { structuredContent: { ...reply } }),
  };
  if (!holdsOriginals && Buffer.byteLength(JSON.stringify(result)) > MESSAGE_BYTES) {
    throw new PentimentoError('TOO_LARGE', 'The result would pass 9 MB; ask for a lower limit.');
  }
  return result;
}

async function blocksOf(pictures: LabelledPicture[], room: number): Promise<ContentBlock[]> {
  const maxBytes = pictureBytesIn((room - FRAME_CHARACTERS) / pictures.length);
  if (maxBytes <= 0) return [];
  const blocks = await Promise.all(pictures.map((picture) => labelled(picture, maxBytes)));
  return blocks.flat();
}

async function labelled(picture: LabelledPicture, maxBytes: number): Promise<ContentBlock[]> {
  try {
    const { bytes, mimeType } = await picture.render(maxBytes);
    return [
      { type: 'text', text: picture.label },
      { type: 'image', data: bytes.toString('base64'), mimeType },
    ];
  } catch (error) {
    // The reply itself is still worth having.
    if (!(error instanceof PentimentoError)) throw error;
    return [{ type: 'text', text: `${picture.label} cannot be shown. ${error.message}` }];
  }
}
