import { Module } from '@nestjs/common';
import { AccessGuard } from './access.guard.js';
import { OriginPolicy } from './origin-policy.js';

@Module({ providers: [AccessGuard, OriginPolicy] })
export class AuthModule {}
