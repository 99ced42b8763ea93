import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { API } from '../common/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../common/http/api-reply.js';
import { SearchPageDto, SearchQuery } from './dto/search.dto.js';
import { SearchService } from './search.service.js';

@ApiTags('Resolution')
@Controller(`${API}/search`)
export class SearchController {
  constructor(private readonly searches: SearchService) {}

  @Get()
  @ApiOperation({
    summary: 'Search the iterations of every session',
    description:
      'The best matches come first; of equals, those of the newest session, newest iteration first.',
  })
  @ApiSuccess(SearchPageDto, 'A page of matches, which is empty if nothing matches.')
  @ApiErrors('SESSION_NOT_FOUND')
  searchIterations(@Query() query: SearchQuery): Promise<SearchPageDto> {
    return this.searches.search(query);
  }
}
