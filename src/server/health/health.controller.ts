import { Controller, Get } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { Public } from '../../auth/public.decorator.js';
import { ApiErrors, ApiSuccess } from '../../common/http/api-reply.js';
import { VERSION } from '../../common/version.js';
import { LibraryService } from '../../sessions/library.service.js';

class HealthDto {
  @ApiProperty({ description: "Pentimento's version." })
  version!: string;
}

@ApiTags('Health')
@Controller()
export class HealthController {
  constructor(private readonly library: LibraryService) {}

  @Get('healthz')
  @Public()
  @ApiOperation({ summary: 'Is the process alive?', security: [] })
  @ApiSuccess(HealthDto, 'It is.')
  @ApiErrors()
  checkAlive(): HealthDto {
    return { version: VERSION };
  }

  @Get('readyz')
  @Public()
  @ApiOperation({
    summary: 'Do the database and the image store answer, and is there room?',
    security: [],
  })
  @ApiSuccess(HealthDto, 'They do.')
  @ApiErrors()
  async checkReady(): Promise<HealthDto> {
    await this.library.check();
    return { version: VERSION };
  }
}
