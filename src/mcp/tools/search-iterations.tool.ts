import { ImageSources } from '../../library/recording/image-sources.service.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { TextField } from '../../platform/input/fields.js';
import { PictureSearchService } from '../../resolution/pictures/picture-search.service.js';
import { SearchPageDto, SearchQuery } from '../../resolution/search/search.dto.js';
import { SearchService } from '../../resolution/search/search.service.js';
import { defineTool } from '../tool.js';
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

export const searchIterationsTool = defineTool({
  name: 'search-iterations',
  title: 'Search iterations',
  description:
    'Search all sessions by words, meaning, notes, settings or date, when you do not know the session or want every match.',
  effect: 'reads',
  input: SearchIterationsInput,
  output: SearchPageDto,
  services: { searches: SearchService, pictures: PictureSearchService, sources: ImageSources },
  async call(input, { searches, pictures, sources }, { caller }) {
    const { image, imagePath, ...query } = input;
    const file = await sources.load({ image, imagePath }, caller);
    if (!file) {
      const data = await searches.search(query);
      return { data, pageItems: data.items };
    }

    const { sessionId, limit, ...filters } = query;
    if (Object.keys(filters).some((name) => name !== 'timeZone')) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        'A picture goes only with sessionId and limit.',
      );
    }
    return { data: await pictures.search(file.bytes, { sessionId, limit }) };
  },
});
