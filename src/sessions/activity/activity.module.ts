import { Module } from '@nestjs/common';
import { APP_INTERCEPTOR } from '@nestjs/core';
import { AuthModule } from '../../platform/auth/auth.module.js';
import { SessionsModule } from '../sessions.module.js';
import { ActionScopeInterceptor } from './action-scope.interceptor.js';
import { ActivityController } from './activity.controller.js';
import { ActivityService } from './activity.service.js';
import { ChangesRepository } from './changes.repository.js';
import { ConflictsRepository } from './conflicts.repository.js';
import { Reverter } from './reverter.service.js';
import { TrashService } from './trash.service.js';
import { UndoService } from './undo.service.js';

@Module({
  imports: [AuthModule, SessionsModule],
  controllers: [ActivityController],
  providers: [
    { provide: APP_INTERCEPTOR, useClass: ActionScopeInterceptor },
    ActivityService,
    UndoService,
    TrashService,
    Reverter,
    ChangesRepository,
    ConflictsRepository,
  ],
  exports: [UndoService],
})
export class ActivityModule {}
