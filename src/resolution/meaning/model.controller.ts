import { Controller, Get, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { NotForHeldKeys } from '../../platform/auth/not-for-held-keys.decorator.js';
import { Settings } from '../../platform/config/settings.js';
import { API } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { Embedder, type ModelStatus } from './embedder.service.js';
import { ModelDto } from './model.dto.js';

@ApiTags('Resolution')
@NotForHeldKeys("manage the server's model")
@Controller(`${API}/model`)
export class ModelController {
  constructor(
    private readonly embedder: Embedder,
    private readonly settings: Settings,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Is the model that matches by meaning ready?' })
  @ApiSuccess(ModelDto, 'Its state.')
  @ApiErrors()
  async getModel(): Promise<ModelDto> {
    return this.present(await this.embedder.status());
  }

  @Post('installation')
  @ApiOperation({ summary: 'Fetch the model if need be, and try it' })
  @ApiSuccess(ModelDto, 'Its state, once it is ready or has failed.')
  @ApiErrors()
  async installModel(): Promise<ModelDto> {
    return this.present(await this.embedder.install());
  }

  private present({ state, problem }: ModelStatus): ModelDto {
    return { name: this.settings.model ?? null, state, problem: problem ?? null };
  }
}
