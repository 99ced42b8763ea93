import { Controller, Get } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { Public } from '../../platform/auth/access.decorators.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { VERSION } from '../../platform/version.js';
import { LibraryService } from './library.service.js';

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
