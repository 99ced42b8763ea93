import { Injectable } from '@nestjs/common';
import { SearchPageDto, BasicSearchQuery } from '../../search/dto/search.dto.js';
import { SearchService } from '../../search/search.service.js';
import { ChatLimit, CHAT_ITEMS } from '../chat-limit.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class SearchIterationsInput extends BasicSearchQuery {
  @ChatLimit()
  override limit: number = CHAT_ITEMS;
}

@Injectable()
export class SearchIterationsTool implements Tool<SearchIterationsInput> {
  readonly spec: ToolSpec<SearchIterationsInput> = {
    name: 'search-iterations',
    title: 'Search iterations',
    description:
      'Search all sessions by prompt words, settings, names or date. Use it when you do not know the session, or want every match.',
    effect: 'reads',
    input: SearchIterationsInput,
    output: SearchPageDto,
  };

  constructor(private readonly searches: SearchService) {}

  async call(query: SearchIterationsInput): Promise<ToolOutcome> {
    return { data: await this.searches.search(query) };
  }
}
