import type { CompleteResult } from '@modelcontextprotocol/sdk/types.js';
import { Injectable } from '@nestjs/common';
import { textFault } from '../../platform/input/fields.js';
import type { CompletionRequest } from '../protocol/handlers.js';
import { CompletionsRepository } from './completions.repository.js';
import { TEMPLATES } from './templates.js';

/** The protocol allows no more. */
const MAX_VALUES = 100;
const PICTURES = [TEMPLATES.preview.uriTemplate, TEMPLATES.image.uriTemplate];

/**
 * Completes the templates' variables. Hosts ask at each keystroke, so invalid input gives an empty
 * list and no error.
 */
@Injectable()
export class CompletionsService {
  constructor(private readonly completions: CompletionsRepository) {}

  async complete(question: CompletionRequest): Promise<CompleteResult> {
    const found = await this.find(question, MAX_VALUES + 1);
    return {
      completion: { values: found.slice(0, MAX_VALUES), hasMore: found.length > MAX_VALUES },
    };
  }

  private async find(question: CompletionRequest, limit: number): Promise<string[]> {
    const { ref, argument, context } = question;
    const { name, value: typed } = argument;
    const sessionId = context?.arguments?.sessionId ?? '';
    if (ref.type !== 'ref/resource' || [typed, sessionId].some(textFault)) return [];

    if (name === 'sessionId') return this.completions.sessionIds(typed, limit);
    if (name !== 'index') return [];
    const needsImage = PICTURES.includes(ref.uri);
    return this.completions.indices({ sessionId, typed, needsImage }, limit);
  }
}
