import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImagesModule } from '../images/images.module.js';
import { AncestryService } from './ancestry.service.js';
import { IterationEntity } from './entities/iteration.entity.js';
import { Label } from './entities/label.entity.js';
import { Library } from './entities/library.entity.js';
import { ReleasedImage } from './entities/released-image.entity.js';
import { Session } from './entities/session.entity.js';
import { SidecarEntity } from './entities/sidecar.entity.js';
import { HiddenSessionsRepository } from './hidden-sessions.repository.js';
import { ImageLeasesRepository } from './image-leases.repository.js';
import { ImageLeases } from './image-leases.service.js';
import { ImageSweeper } from './image-sweeper.service.js';
import { IterationObservers } from './iteration-observers.js';
import { IterationPicturesService } from './iteration-pictures.service.js';
import { IterationWritesRepository } from './iteration-writes.repository.js';
import { IterationPresenter } from './iteration.presenter.js';
import { IterationsController } from './iterations.controller.js';
import { IterationsRepository } from './iterations.repository.js';
import { IterationsService } from './iterations.service.js';
import { LabelsController } from './labels.controller.js';
import { LabelsRepository } from './labels.repository.js';
import { LabelsService } from './labels.service.js';
import { LibraryRepository } from './library.repository.js';
import { LibraryService } from './library.service.js';
import { ReleasedImagesRepository } from './released-images.repository.js';
import { RevisionsService } from './revisions.service.js';
import { RollCall } from './roll-call.service.js';
import { RunningServicesRepository } from './running-services.repository.js';
import { SessionPurger } from './session-purger.service.js';
import { SessionWriter } from './session-writer.service.js';
import { SessionsController } from './sessions.controller.js';
import { SessionsRepository } from './sessions.repository.js';
import { SessionsService } from './sessions.service.js';
import { SidecarsRepository } from './sidecars.repository.js';
import { TreeRepository } from './tree.repository.js';

const SHARED = [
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
  SessionsService,
  SessionWriter,
  SidecarsRepository,
];

@Module({
  imports: [
    TypeOrmModule.forFeature([
      Session,
      IterationEntity,
      Label,
      Library,
      ReleasedImage,
      SidecarEntity,
    ]),
    ImagesModule,
  ],
  controllers: [SessionsController, IterationsController, LabelsController],
  providers: [
    ...SHARED,
    ImageLeasesRepository,
    LibraryRepository,
    RollCall,
    RunningServicesRepository,
    SessionsRepository,
    TreeRepository,
  ],
  exports: SHARED,
})
export class SessionsModule {}
