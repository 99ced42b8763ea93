import {
  Body,
  Controller,
  Delete,
  Get,
  HttpStatus,
  Param,
  Post,
  UseGuards,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { PentimentoError } from '../../errors/pentimento.error.js';
import { API } from '../../http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../http/api-reply.js';
import { callerOf, ENVIRONMENT_KEY_ID } from '../caller.js';
import { CreateKeyBody, KeyParams, CreatedKeyDto, KeyDto, KeyPageDto } from './keys.dto.js';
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

@ApiTags('Applications')
@UseGuards(OPERATORS_ONLY)
@Controller(`${API}/keys`)
export class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Post()
  @ApiOperation({
    summary: 'Make a key',
    description: "Managing keys needs the service's own `PENTIMENTO_API_KEY`.",
  })
  @ApiSuccess(CreatedKeyDto, 'The key, which is not shown again.', HttpStatus.CREATED)
  @ApiErrors()
  createKey(@Body() body: CreateKeyBody): Promise<CreatedKeyDto> {
    return this.keys.create(body);
  }

  @Get()
  @ApiOperation({ summary: 'List the keys' })
  @ApiSuccess(KeyPageDto, 'All of them, without their secrets.')
  @ApiErrors()
  listKeys(): Promise<KeyPageDto> {
    return this.keys.list();
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Revoke a key, and the links that it signed' })
  @ApiSuccess(KeyDto, 'The revoked key.')
  @ApiErrors('NOT_FOUND')
  revokeKey(@Param() { id }: KeyParams): Promise<KeyDto> {
    return this.keys.revoke(id);
  }

  @Post('prune')
  @ApiOperation({ summary: 'Forget the revoked keys' })
  @ApiSuccess(KeyPageDto, 'The keys that are left.')
  @ApiErrors()
  pruneKeys(): Promise<KeyPageDto> {
    return this.keys.prune();
  }
}
