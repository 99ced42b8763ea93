import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { RecordingModule } from '../recording/recording.module.js';
import { RereadController } from './reread.controller.js';
import { RereadService } from './reread.service.js';

@Module({
  imports: [SessionsModule, ImagesModule, RecordingModule],
  controllers: [RereadController],
  providers: [RereadService],
  exports: [RereadService],
})
export class RereadModule {}
