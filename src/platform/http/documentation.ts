import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '../version.js';

const DESCRIPTION = `The version history for AI image generation.

The examples use the session \`demo\`, which a new library comes with. The two that delete and erase
really do, so try those last. If the service asks for a key, press Authorize.`;

/** Serves Swagger UI at `/docs` and its document at `/openapi.json`. */
export function serveDocumentation(app: INestApplication): void {
  const outline = new DocumentBuilder()
    .setTitle('Pentimento')
    .setDescription(DESCRIPTION)
    .setVersion(VERSION)
    .setLicense('MIT', 'https://opensource.org/license/mit')
    .addBearerAuth({ type: 'http', bearerFormat: 'API key' })
    .addSecurityRequirements('bearer')
    .build();
  const operationIdFactory = (_controller: string, method: string): string => method;

  SwaggerModule.setup(
    'docs',
    app,
    () => SwaggerModule.createDocument(app, outline, { operationIdFactory }),
    {
      customSiteTitle: 'Pentimento API',
      jsonDocumentUrl: 'openapi.json',
      raw: ['json'],
      // Its default sends the document's address to swagger.io.
      swaggerOptions: { validatorUrl: null },
    },
  );
}
