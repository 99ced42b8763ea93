import { Body, Controller, Post, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { ReadAccess } from '../../../platform/auth/read-access.decorator.js';
import { API } from '../../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../../platform/http/api-reply.js';
import { SortingBody, SortingDto, SortingLookupBody, SortingLookupDto } from './sortings.dto.js';
import { SortingsService } from './sortings.service.js';

@ApiTags('Iterations')
@Controller(API)
export class SortingsController {
  constructor(private readonly sortings: SortingsService) {}

  @Post('sorting-lookups')
  @ReadAccess()
  @ApiOperation({ summary: 'Find how a folder was sorted into sessions' })
  @ApiSuccess(SortingLookupDto, 'How its last import sorted it.')
  @ApiErrors()
  lookUpSorting(@Body() body: SortingLookupBody): Promise<SortingLookupDto> {
    return this.sortings.lookUp(body);
  }

  @Put('sortings')
  @ApiOperation({
    summary: 'Remember how a folder was sorted',
    description:
      "Send it with the import's `Pentimento-Run`, so that undoing the import forgets it.",
  })
  @ApiSuccess(SortingDto, 'What is remembered.')
  @ApiErrors()
  rememberSorting(@Body() body: SortingBody): Promise<SortingDto> {
    return this.sortings.remember(body);
  }
}
