import {
  Body,
  Controller,
  Delete,
  Get,
  HttpCode,
  HttpStatus,
  Param,
  Post,
  UseGuards,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { PentimentoError } from '../../errors/pentimento.error.js';
import type { Page } from '../../http/pagination.js';
import { callerOf, ENVIRONMENT_KEY_ID } from '../caller.js';
import { KEYS_PATH } from './keys-path.js';
import { CreateKeyBody, KeyParams, type CreatedKeyDto, type KeyDto } from './keys.dto.js';
import { KeysService } from './keys.service.js';

/**
 * Without this, a stored key could create another before it is revoked, and anyone could lock an
 * open port.
 */
const OPERATORS_ONLY: CanActivate = {
  canActivate(context: ExecutionContext) {
    const { isLocal, keyId } = callerOf(context.switchToHttp().getRequest());
    if (isLocal || keyId === ENVIRONMENT_KEY_ID) return true;
    throw new PentimentoError(
      'FORBIDDEN',
      "Keys are managed with 'pentimento keys' on the service's machine, or with the service's own PENTIMENTO_API_KEY.",
    );
  },
};

/** Left out of Swagger UI, where trying the first example would lock the port. */
@ApiExcludeController()
@UseGuards(OPERATORS_ONLY)
@Controller(KEYS_PATH)
export class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Post()
  createKey(@Body() body: CreateKeyBody): Promise<CreatedKeyDto> {
    return this.keys.create(body);
  }

  @Get()
  listKeys(): Promise<Page<KeyDto>> {
    return this.keys.list();
  }

  @Delete(':id')
  revokeKey(@Param() { id }: KeyParams): Promise<KeyDto> {
    return this.keys.revoke(id);
  }

  @Post('prune')
  @HttpCode(HttpStatus.OK)
  pruneKeys(): Promise<Page<KeyDto>> {
    return this.keys.prune();
  }
}
