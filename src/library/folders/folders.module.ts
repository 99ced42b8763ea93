import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { RecordingModule } from '../recording/recording.module.js';
import { FolderWatcher } from './folder-watcher.service.js';
import { Folder } from './folder.entity.js';
import { FoldersController } from './folders.controller.js';
import { FoldersRepository } from './folders.repository.js';
import { FoldersService } from './folders.service.js';
import { OwnConnection } from './own-connection.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([Folder]), RecordingModule],
  controllers: [FoldersController],
  providers: [FoldersService, FoldersRepository, FolderWatcher, OwnConnection],
  exports: [FolderWatcher],
})
export class FoldersModule {}
