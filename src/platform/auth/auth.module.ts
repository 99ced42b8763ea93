import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccessGuard } from './access.guard.js';
import { Authenticator } from './authenticator.service.js';
import { ApiKey } from './keys/api-key.entity.js';
import { Keyring } from './keys/keyring.service.js';
import { KeysController } from './keys/keys.controller.js';
import { KeysRepository } from './keys/keys.repository.js';
import { KeysService } from './keys/keys.service.js';
import { OriginPolicy } from './origin-policy.js';

@Module({
  imports: [TypeOrmModule.forFeature([ApiKey])],
  controllers: [KeysController],
  providers: [AccessGuard, Authenticator, OriginPolicy, Keyring, KeysService, KeysRepository],
  exports: [Authenticator, Keyring, KeysService],
})
export class AuthModule {}
