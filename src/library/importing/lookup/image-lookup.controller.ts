import { Body, Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { ReadAccess } from '../../../platform/auth/read-access.decorator.js';
import { API } from '../../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../../platform/http/api-reply.js';
import { ImageLookupBody, ImageLookupDto } from './image-lookup.dto.js';
import { ImageLookupService } from './image-lookup.service.js';

@ApiTags('Iterations')
@Controller(`${API}/image-lookups`)
export class ImageLookupController {
  constructor(private readonly lookups: ImageLookupService) {}

  @Post()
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
}
