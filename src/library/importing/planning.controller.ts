import { Body, Controller, Post, Put } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ReadAccess } from '../../platform/auth/access.decorators.js';
import { API } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { Embedder } from '../../resolution/meaning/embedder.service.js';
import { ImageLookupBody, ImageLookupDto, TextsBody } from './lookup/image-lookup.dto.js';
import { ImageLookupService } from './lookup/image-lookup.service.js';
import {
  SortingBody,
  SortingDto,
  SortingLookupBody,
  SortingLookupDto,
} from './sortings/sortings.dto.js';
import { SortingsService } from './sortings/sortings.service.js';

/** What a command or the page needs of the library to plan an import. */
@ApiTags('Iterations')
@Controller(API)
export class PlanningController {
  constructor(
    private readonly lookups: ImageLookupService,
    private readonly sortings: SortingsService,
    private readonly embedder: Embedder,
  ) {}

  @Post('image-lookups')
  @ReadAccess()
  @ApiOperation({
    summary: 'Find the sessions that hold some images',
    description: 'Tells an importer which files it need not send. It changes nothing.',
  })
  @ApiSuccess(ImageLookupDto, 'Where each known image is.')
  @ApiErrors()
  lookUpImages(@Body() body: ImageLookupBody): Promise<ImageLookupDto> {
    return this.lookups.lookUp(body);
  }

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

  /** Lends the model to a command that sorts a folder. The list is empty if there is no model. */
  @Post('text-vectors')
  @ApiExcludeEndpoint()
  @ReadAccess()
  async embedTexts(@Body() { texts }: TextsBody): Promise<number[][]> {
    return (await this.embedder.embed(texts))?.map((vector) => [...vector]) ?? [];
  }
}
