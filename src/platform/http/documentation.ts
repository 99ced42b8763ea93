import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '../version.js';
import { withCommonParameters } from './common-parameters.js';
import { prepareExample, SANDBOX, writingToSandbox } from './sandbox.js';

const DESCRIPTION = `The version history for AI image generation.

The examples that read use the session \`demo\`, which a new library comes with. Those that write use
\`${SANDBOX}\`, which this page makes when it is missing. If the service asks for a key, press Authorize.`;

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
  const createDocument = (): OpenAPIObject =>
    SwaggerModule.createDocument(app, outline, { operationIdFactory });

  SwaggerModule.setup('docs', app, () => writingToSandbox(withCommonParameters(createDocument())), {
    customSiteTitle: 'Pentimento API',
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    // The default validator sends the document's address to swagger.io.
    swaggerOptions: { validatorUrl: null, requestInterceptor: prepareExample },
  });
}
