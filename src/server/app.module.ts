import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR, APP_PIPE } from '@nestjs/core';
import { ArchiveModule } from '../archive/archive.module.js';
import { AuthModule } from '../auth/auth.module.js';
import { EnvelopeInterceptor } from '../common/http/envelope.interceptor.js';
import { ErrorFilter } from '../common/http/error.filter.js';
import { InputPipe } from '../common/input/input.pipe.js';
import { ComparisonModule } from '../comparison/comparison.module.js';
import { ConfigModule } from '../config/config.module.js';
import type { Settings } from '../config/settings.js';
import { CurationModule } from '../curation/curation.module.js';
import { DatabaseModule } from '../database/database.module.js';
import { DemoModule } from '../demo/demo.module.js';
import { HistoryModule } from '../history/history.module.js';
import { McpModule } from '../mcp/mcp.module.js';
import { PictureSearchModule } from '../picture-search/picture-search.module.js';
import { RecipesModule } from '../recipes/recipes.module.js';
import { ImageLookupModule } from '../recording/lookup/image-lookup.module.js';
import { RecordingModule } from '../recording/recording.module.js';
import { ResolutionModule } from '../resolution/resolution.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { HealthModule } from './health/health.module.js';
import { ObservabilityModule } from './observability/observability.module.js';
import { PageModule } from './page/page.module.js';

@Module({
  imports: [
    DatabaseModule,
    ObservabilityModule,
    AuthModule,
    McpModule,
    ComparisonModule,
    ResolutionModule,
    PictureSearchModule,
    HistoryModule,
    RecipesModule,
    RecordingModule,
    ImageLookupModule,
    ArchiveModule,
    CurationModule,
    SessionsModule,
    DemoModule,
    HealthModule,
    PageModule,
  ],
  providers: [
    { provide: APP_PIPE, useClass: InputPipe },
    { provide: APP_INTERCEPTOR, useClass: EnvelopeInterceptor },
    { provide: APP_FILTER, useClass: ErrorFilter },
  ],
})
export class AppModule {
  static forRoot(settings: Settings): DynamicModule {
    return { module: AppModule, imports: [ConfigModule.forRoot(settings)] };
  }
}
