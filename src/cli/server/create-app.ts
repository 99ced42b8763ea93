import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from '../../app.module.js';
import type { Settings } from '../../platform/config/settings.js';
import { serveDocumentation } from '../../platform/http/documentation.js';
import { createHttpAdapter } from '../../platform/http/http-adapter.js';
import { JsonLog } from '../../platform/observability/json-log.js';

/** The whole service, with its storage open and no port yet. */
export async function createApp(settings: Settings): Promise<NestFastifyApplication> {
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.forRoot(settings),
    createHttpAdapter(settings),
    // Silent until it has started, so that a failure to start is one sentence and not a log.
    { logger: false, abortOnError: false, bodyParser: false },
  );
  serveDocumentation(app);
  try {
    await app.init();
    await app.getHttpAdapter().getInstance().ready();
  } catch (error) {
    // The reason for not starting matters more than any trouble in closing.
    await app.close().catch(() => undefined);
    throw error;
  }
  app.useLogger(app.get(JsonLog));
  return app;
}
