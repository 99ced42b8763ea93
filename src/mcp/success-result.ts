import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { successReply } from '../common/reply.js';
import type { LabelledPicture, ToolOutcome } from './tool.js';

/** A stdio client hangs up on a message of 10 MiB. */
export const MESSAGE_BYTES = 9_000_000;
/** What chat hosts take without cutting it. */
export const CHAT_CHARACTERS = 140_000;
export const PICTURE_SIZE = 768;

/** The JSON and the label around one picture. */
const FRAME_CHARACTERS = 300;
/** Pictures shrink in steps of this, so that calls of about the same size share cached ones. */
const PICTURE_STEP_BYTES = 2_000;

/** The reply as JSON text, then as many bytes of each picture as the budget leaves room for. */
export async function successResult(
  outcome: ToolOutcome,
  isStructured: boolean,
): Promise<CallToolResult> {
  const { data, pictures = [], leaner = [], holdsOriginals = false } = outcome;
  const roomBeside = (text: string): number =>
    CHAT_CHARACTERS - (holdsOriginals ? 0 : JSON.stringify(text).length);
  const leastRoom = FRAME_CHARACTERS + pictures.length * charactersOf(PICTURE_STEP_BYTES);

  let reply = successReply(data);
  let text = JSON.stringify(reply);
  for (const lean of leaner) {
    if (roomBeside(text) >= leastRoom) break;
    reply = successReply(lean);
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

function charactersOf(pictureBytes: number): number {
  return FRAME_CHARACTERS + Math.ceil(pictureBytes / 3) * 4;
}

async function blocksOf(pictures: LabelledPicture[], room: number): Promise<ContentBlock[]> {
  const share = (room - FRAME_CHARACTERS) / pictures.length - FRAME_CHARACTERS;
  const maxBytes = Math.floor((share * 3) / 4 / PICTURE_STEP_BYTES) * PICTURE_STEP_BYTES;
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
