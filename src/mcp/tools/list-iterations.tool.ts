import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { TimelineQuery } from '../../comparison/history/timeline.dto.js';
import { TimelineService } from '../../comparison/history/timeline.service.js';
import { SheetsService } from '../../comparison/many/sheets.service.js';
import { BooleanField } from '../../platform/input/fields.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';
import { CHAT_ITEMS, ChatLimit } from './chat-limit.js';

/** Beyond six by six, a model can no longer tell the frames apart. */
const MAX_FRAMES = 36;

class ListIterationsInput extends IntersectionType(SessionParams, TimelineQuery) {
  @ChatLimit()
  override limit: number = CHAT_ITEMS;

  @BooleanField({
    optional: true,
    description: `Adds one picture of the page's images, numbered by index (${MAX_FRAMES} a page at most).`,
  })
  contactSheet?: boolean;
}

@Injectable()
export class ListIterationsTool implements Tool<ListIterationsInput> {
  readonly spec: ToolSpec<ListIterationsInput> = {
    name: 'list-iterations',
    title: 'List iterations',
    description:
      "List a session's iterations with their prompts, settings and labels, and what each changed from its parent. " +
      'For recent work pass order "desc". Set contactSheet to see a page of them in one picture.',
    effect: 'reads',
    input: ListIterationsInput,
  };

  constructor(
    private readonly timelines: TimelineService,
    private readonly sheets: SheetsService,
  ) {}

  async call({ sessionId, contactSheet, ...query }: ListIterationsInput): Promise<ToolOutcome> {
    const limit = contactSheet ? Math.min(query.limit, MAX_FRAMES) : query.limit;
    const { timeline, iterations } = await this.timelines.list(sessionId, { ...query, limit });
    const page = { data: timeline, pageItems: timeline.items };
    if (!contactSheet || iterations.length === 0) return page;

    const sheet = {
      label: 'Contact sheet. Each number is an iteration index; a crossed frame has no image.',
      render: (maxBytes: number) => this.sheets.contactSheet(iterations, maxBytes),
    };
    return { ...page, pictures: [sheet] };
  }
}
