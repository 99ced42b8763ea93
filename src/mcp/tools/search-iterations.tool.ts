import { Injectable } from '@nestjs/common';
import { ImageSources } from '../../library/recording/image-sources.service.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { TextField } from '../../platform/input/fields.js';
import { PictureSearchService } from '../../resolution/pictures/picture-search.service.js';
import { SearchPageDto, SearchQuery } from '../../resolution/search/search.dto.js';
import { SearchService } from '../../resolution/search/search.service.js';
import type { Tool, ToolContext, ToolOutcome, ToolSpec } from '../tool.js';
import { CHAT_ITEMS, ChatLimit } from './chat-limit.js';

class SearchIterationsInput extends SearchQuery {
  @ChatLimit()
  override limit: number = CHAT_ITEMS;

  @TextField({
    optional: true,
    maxLength: 4096,
    description:
      'Finds a picture from a copy of it instead; similarity under 0.3 is unrelated. Absolute; over HTTP, only under PENTIMENTO_IMPORT_ROOTS.',
  })
  imagePath?: string;

  @TextField({ optional: true, description: 'The same, as base64.' })
  image?: string;
}

@Injectable()
export class SearchIterationsTool implements Tool<SearchIterationsInput> {
  readonly spec: ToolSpec<SearchIterationsInput> = {
    name: 'search-iterations',
    title: 'Search iterations',
    description:
      'Search all sessions by words, meaning, notes, settings or date, when you do not know the session or want every match.',
    effect: 'reads',
    input: SearchIterationsInput,
    output: SearchPageDto,
  };

  constructor(
    private readonly searches: SearchService,
    private readonly pictures: PictureSearchService,
    private readonly sources: ImageSources,
  ) {}

  async call(input: SearchIterationsInput, { caller }: ToolContext): Promise<ToolOutcome> {
    const { image, imagePath, ...query } = input;
    const file = await this.sources.load({ image, imagePath }, caller);
    if (!file) {
      const data = await this.searches.search(query);
      return { data, pageItems: data.items };
    }

    const { sessionId, limit, ...filters } = query;
    if (Object.keys(filters).some((name) => name !== 'timeZone')) {
      throw invalid('A picture goes only with sessionId and limit.');
    }
    return { data: await this.pictures.search(file.bytes, { sessionId, limit }) };
  }
}
