import { Module } from '@nestjs/common';
import { AuthModule } from '../../platform/auth/auth.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { FoldersModule } from '../folders/folders.module.js';
import { NamespacesController } from './namespaces.controller.js';
import { NamespacesRepository } from './namespaces.repository.js';
import { NamespacesService } from './namespaces.service.js';

@Module({
  imports: [AuthModule, SessionsModule, FoldersModule],
  controllers: [NamespacesController],
  providers: [NamespacesService, NamespacesRepository],
})
export class NamespacesModule {}
