import { Controller, Post, Query, UploadedFiles } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { ReadAccess } from '../../platform/auth/access.decorators.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { API } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { decodeBase64 } from '../../sessions/uploads/decode-base64.js';
import { DescribedBody } from '../../sessions/uploads/described-body.js';
import { AttachImageBody, ATTACH_IMAGE_BODY } from '../../sessions/uploads/image-body.js';
import { AcceptsImageUpload, type Uploads } from '../../sessions/uploads/image-upload.js';
import { PictureSearchDto, PictureSearchQuery } from './picture-search.dto.js';
import { PictureSearchService } from './picture-search.service.js';

@ApiTags('Resolution')
@Controller(`${API}/search/image`)
export class PictureSearchController {
  constructor(private readonly pictures: PictureSearchService) {}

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
  searchByPicture(
    @Query() query: PictureSearchQuery,
    @DescribedBody() { image }: AttachImageBody,
    @UploadedFiles() uploads: Uploads,
  ): Promise<PictureSearchDto> {
    const [upload] = uploads.image ?? [];
    if (upload && image)
      throw new PentimentoError('VALIDATION_FAILED', 'Send the image in one way, not several.');
    const bytes = upload?.buffer ?? (image && decodeBase64(image));
    if (!bytes) throw new PentimentoError('VALIDATION_FAILED', 'image is required.');
    return this.pictures.search(bytes, query);
  }
}
