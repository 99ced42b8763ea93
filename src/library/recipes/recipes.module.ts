import { Module } from '@nestjs/common';
import { ImagesModule } from '../../images/images.module.js';
import { SessionsModule } from '../../sessions/sessions.module.js';
import { RecipesController } from './recipes.controller.js';
import { RecipesService } from './recipes.service.js';

@Module({
  imports: [SessionsModule, ImagesModule],
  controllers: [RecipesController],
  providers: [RecipesService],
  exports: [RecipesService],
})
export class RecipesModule {}
