import { Module } from '@nestjs/common';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { DemoService } from './demo.service.js';

@Module({ imports: [SessionsModule], providers: [DemoService] })
export class DemoModule {}
