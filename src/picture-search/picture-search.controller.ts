import { Controller, Post, Query, UploadedFiles } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller } from '../auth/caller.js';
import { ReadAccess } from '../auth/read-access.decorator.js';
import { API } from '../common/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../common/http/api-reply.js';
import { DescribedBody } from '../common/http/described-body.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { ImageSources } from '../recording/image-sources.service.js';
import { AcceptsImageUpload, type Uploads } from '../recording/image-upload.js';
import { AttachImageBody } from '../recording/recording.dto.js';
import { ATTACH_IMAGE_BODY } from '../recording/recording.openapi.js';
import { PictureSearchDto, PictureSearchQuery } from './picture-search.dto.js';
import { PictureSearchService } from './picture-search.service.js';

@ApiTags('Resolution')
@Controller(`${API}/search/image`)
export class PictureSearchController {
  constructor(
    private readonly pictures: PictureSearchService,
    private readonly sources: ImageSources,
  ) {}

  @Post()
  @ReadAccess()
  @AcceptsImageUpload()
  @ApiOperation({
    summary: 'Find iterations that look like a picture',
    description: 'It may be shrunk, recompressed and stripped of its metadata, but not cropped.',
    requestBody: ATTACH_IMAGE_BODY,
  })
  @ApiSuccess(PictureSearchDto, 'The most alike first.')
  @ApiErrors('SESSION_NOT_FOUND', 'TOO_LARGE', 'UNSUPPORTED_IMAGE')
  async searchByPicture(
    @Query() query: PictureSearchQuery,
    @DescribedBody() { image }: AttachImageBody,
    @UploadedFiles() uploads: Uploads,
    @CurrentCaller() caller: Caller,
  ): Promise<PictureSearchDto> {
    const file = await this.sources.load({ upload: uploads.image?.[0], image }, caller);
    if (!file) throw new PentimentoError('VALIDATION_FAILED', 'image is required.');
    return this.pictures.search(file.bytes, query);
  }
}
