import { Module } from '@nestjs/common';
import { APP_INTERCEPTOR } from '@nestjs/core';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImagesModule } from '../images/images.module.js';
import { AuthModule } from '../platform/auth/auth.module.js';
import { ActionLog } from './activity/action-log.service.js';
import { ActionsRepository } from './activity/actions.repository.js';
import { TrashRepository } from './activity/trash.repository.js';
import { ImageLease } from './entities/image-lease.entity.js';
import { IterationEntity } from './entities/iteration.entity.js';
import { Label } from './entities/label.entity.js';
import { Library } from './entities/library.entity.js';
import { Replica } from './entities/replica.entity.js';
import { Session } from './entities/session.entity.js';
import { SidecarEntity } from './entities/sidecar.entity.js';
import { HiddenSessionsRepository } from './hidden-sessions.repository.js';
import { IterationObservers } from './iterations/iteration-observers.js';
import { IterationWritesRepository } from './iterations/iteration-writes.repository.js';
import { IterationPresenter } from './iterations/iteration.presenter.js';
import { IterationsController } from './iterations/iterations.controller.js';
import { IterationsRepository } from './iterations/iterations.repository.js';
import { IterationsService } from './iterations/iterations.service.js';
import { SidecarsRepository } from './iterations/sidecars.repository.js';
import { LabelsController } from './labels/labels.controller.js';
import { LabelsRepository } from './labels/labels.repository.js';
import { LabelsService } from './labels/labels.service.js';
import { DragLinksController } from './pictures/drag-links.controller.js';
import { IterationPicturesService } from './pictures/iteration-pictures.service.js';
import { SignForInterceptor } from './pictures/sign-for.interceptor.js';
import { SignedLinks } from './pictures/signed-links.service.js';
import { RevisionsService } from './revisions.service.js';
import { SessionPurger } from './session-purger.service.js';
import { SessionWriter } from './session-writer.service.js';
import { SessionsController } from './sessions.controller.js';
import { SessionsRepository } from './sessions.repository.js';
import { SessionsService } from './sessions.service.js';
import { ImageLeasesRepository } from './storage/image-leases.repository.js';
import { ImageLeases } from './storage/image-leases.service.js';
import { ImageSweeper } from './storage/image-sweeper.service.js';
import { LibraryRepository } from './storage/library.repository.js';
import { LibraryService } from './storage/library.service.js';
import { ReleasedImagesRepository } from './storage/released-images.repository.js';
import { ReplicasRepository } from './storage/replicas.repository.js';
import { RollCall } from './storage/roll-call.service.js';
import { AncestryService } from './tree/ancestry.service.js';
import { TreeRepository } from './tree/tree.repository.js';

const SHARED = [
  SignedLinks,
  ActionLog,
  ActionsRepository,
  AncestryService,
  HiddenSessionsRepository,
  ImageLeases,
  ImageSweeper,
  IterationObservers,
  IterationPicturesService,
  IterationPresenter,
  IterationsRepository,
  IterationsService,
  IterationWritesRepository,
  LabelsRepository,
  LabelsService,
  LibraryService,
  ReleasedImagesRepository,
  RevisionsService,
  SessionPurger,
  SessionsRepository,
  SessionsService,
  SessionWriter,
  SidecarsRepository,
  TrashRepository,
  TreeRepository,
];

@Module({
  imports: [
    TypeOrmModule.forFeature([
      Session,
      IterationEntity,
      Label,
      Library,
      ImageLease,
      Replica,
      SidecarEntity,
    ]),
    AuthModule,
    ImagesModule,
  ],
  controllers: [SessionsController, IterationsController, LabelsController, DragLinksController],
  providers: [
    ...SHARED,
    { provide: APP_INTERCEPTOR, useClass: SignForInterceptor },
    ImageLeasesRepository,
    LibraryRepository,
    ReplicasRepository,
    RollCall,
  ],
  exports: SHARED,
})
export class SessionsModule {}
