import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { errorReply, successReply } from '../platform/http/reply.js';
import { CHAT_CHARACTERS, FRAME_CHARACTERS, pictureBytesIn, TEXT_CHARACTERS } from './budgets.js';
import { TEMPLATES } from './resources/templates.js';
import { fitText, jsonLength } from './shorten.js';
import type { LabelledPicture, ToolOutcome } from './tool.js';

const SHORTENED = `This is shortened to fit a chat: a cut text ends in …, and long lists and extra fields may be missing. The resource ${TEMPLATES.iteration.uriTemplate} leads to all of an iteration, and compare-iterations with images "full" gives all of a comparison.`;

/** The reply as JSON text, then as many bytes of each picture as the budget leaves room for. */
export async function successResult(
  outcome: ToolOutcome,
  isStructured: boolean,
): Promise<CallToolResult> {
  const { data, pictures = [], isWhole = false } = outcome;
  const reply = isWhole ? successReply(data) : replyForChat(outcome);
  const text = JSON.stringify(reply);
  const room = CHAT_CHARACTERS - (isWhole ? 0 : jsonLength(text));
  return {
    content: [{ type: 'text', text }, ...(await blocksOf(pictures, room))],
    ...(isStructured && { structuredContent: { ...reply } }),
  };
}

/** It has no `structuredContent`, which clients would check against the schema of a success. */
export function errorResult(error: PentimentoError): CallToolResult {
  const reply = fitText(errorReply(error), 'Long texts and lists are cut to fit a chat.');
  return { isError: true, content: [{ type: 'text', text: JSON.stringify(reply) }] };
}

function replyForChat({ data, fallbacks = [], more }: ToolOutcome): object {
  let reply = { ...successReply(data), ...(more && { more }) };
  for (const fallback of fallbacks) {
    if (jsonLength(reply) <= TEXT_CHARACTERS) break;
    reply = { ...successReply(fallback), more: SHORTENED };
  }
  return fitText(reply, more ? `${more} ${SHORTENED}` : SHORTENED);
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
