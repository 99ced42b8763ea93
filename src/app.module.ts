import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR, APP_PIPE } from '@nestjs/core';
import { ComparisonModule } from './comparison/comparison.module.js';
import { ArchiveModule } from './library/archive/archive.module.js';
import { DemoModule } from './library/demo/demo.module.js';
import { FoldersModule } from './library/folders/folders.module.js';
import { ImportingModule } from './library/importing/importing.module.js';
import { NamespacesModule } from './library/namespaces/namespaces.module.js';
import { RecipesModule } from './library/recipes/recipes.module.js';
import { RecordingModule } from './library/recording/recording.module.js';
import { RerunsModule } from './library/reruns/reruns.module.js';
import { McpModule } from './mcp/mcp.module.js';
import { AuthModule } from './platform/auth/auth.module.js';
import { ConfigModule } from './platform/config/config.module.js';
import type { Settings } from './platform/config/settings.js';
import { DatabaseModule } from './platform/database/database.module.js';
import { EnvelopeInterceptor } from './platform/http/envelope.interceptor.js';
import { ErrorFilter } from './platform/http/error.filter.js';
import { InputPipe } from './platform/input/input.pipe.js';
import { NamespaceInterceptor } from './platform/namespaces/namespace.interceptor.js';
import { ObservabilityModule } from './platform/observability/observability.module.js';
import { PageModule } from './platform/page/page.module.js';
import { PictureSearchModule } from './resolution/pictures/picture-search.module.js';
import { ResolutionModule } from './resolution/resolution.module.js';
import { ActivityModule } from './sessions/activity/activity.module.js';
import { CurationModule } from './sessions/curation/curation.module.js';
import { SessionsModule } from './sessions/sessions.module.js';
import { HealthModule } from './sessions/storage/health.module.js';

@Module({
  imports: [
    DatabaseModule,
    ObservabilityModule,
    AuthModule,
    McpModule,
    ComparisonModule,
    ResolutionModule,
    PictureSearchModule,
    RecipesModule,
    RecordingModule,
    ImportingModule,
    FoldersModule,
    NamespacesModule,
    RerunsModule,
    ArchiveModule,
    CurationModule,
    ActivityModule,
    SessionsModule,
    DemoModule,
    HealthModule,
    PageModule,
  ],
  providers: [
    { provide: APP_PIPE, useClass: InputPipe },
    { provide: APP_INTERCEPTOR, useClass: NamespaceInterceptor },
    { provide: APP_INTERCEPTOR, useClass: EnvelopeInterceptor },
    { provide: APP_FILTER, useClass: ErrorFilter },
  ],
})
export class AppModule {
  static forRoot(settings: Settings): DynamicModule {
    return { module: AppModule, imports: [ConfigModule.forRoot(settings)] };
  }
}
