import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { API } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { FacetsDto, FacetsQuery } from './facets.dto.js';
import { SearchPageDto, SearchQuery } from './search.dto.js';
import { SearchService } from './search.service.js';

@ApiTags('Resolution')
@Controller(API)
export class SearchController {
  constructor(private readonly searches: SearchService) {}

  @Get('search')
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

  @Get('facets')
  @ApiOperation({
    summary: 'List the models, LoRAs and samplers in use',
    description: 'The commonest come first. Each name can be given to a search as a filter.',
  })
  @ApiSuccess(FacetsDto, 'The names in use, with counts.')
  @ApiErrors('SESSION_NOT_FOUND')
  listFacets(@Query() query: FacetsQuery): Promise<FacetsDto> {
    return this.searches.facets(query);
  }
}
