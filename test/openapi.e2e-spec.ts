import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { prepareExample } from '../src/platform/http/sandbox.js';
import { ROOT } from './support/library.js';
import { startService } from './support/service.js';

let service, document;
beforeAll(async () => {
  globalThis.confirm = () => true;
  service = await startService();
  document = await (await fetch(`${service.url}/openapi.json`)).json();
});
afterAll(() => service?.stop());

const operations = () =>
  Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );

const resolved = (schema) =>
  schema.$ref ? document.components.schemas[schema.$ref.split('/').pop()] : schema;

/** The request that Swagger UI fills in from an operation's examples. */
async function exampleRequest({ path, method, parameters = [], requestBody }) {
  const given = parameters
    .map((parameter) => ({ ...parameter, value: parameter.example ?? parameter.schema.example }))
    .filter(({ value }) => value !== undefined);
  const url = new URL(
    path.replace(/{(\w+)}/g, (_, name) => given.find((parameter) => parameter.name === name).value),
    service.url,
  );
  for (const { name, value } of given.filter((parameter) => parameter.in === 'query'))
    for (const each of [value].flat()) url.searchParams.append(name, each);

  const json = requestBody?.content['application/json'];
  const fromFields = () =>
    Object.fromEntries(
      Object.entries(resolved(json.schema).properties).map(([name, { example }]) => [
        name,
        example,
      ]),
    );
  const body =
    json &&
    JSON.stringify(json.example ?? Object.values(json.examples ?? {})[0]?.value ?? fromFields());
  const request = await prepareExample({
    method: method.toUpperCase(),
    url: url.href,
    headers: {},
  });
  return new Request(request.url, {
    method: request.method,
    body,
    headers: json && { 'content-type': 'application/json' },
  });
}

it('is the committed file (`npm run generate` updates it)', async () => {
  expect(document).toEqual(JSON.parse(await readFile(join(ROOT, 'openapi.json'), 'utf8')));
});

it('has one class for each name, as Swagger would let a second replace the first', async () => {
  const files = await readdir(join(ROOT, 'src'), { recursive: true });
  const sources = await Promise.all(
    files.filter((file) => file.endsWith('.ts')).map((file) => readFile(join(ROOT, 'src', file))),
  );
  const names = [...sources.join('\n').matchAll(/^(?:export )?class (\w+)/gm)]
    .map(([, name]) => name)
    .filter((name) => name in document.components.schemas);
  expect(names).toContain('IterationDto');
  expect(names).toEqual([...new Set(names)]);
});

it('is shown by Swagger UI', async () => {
  expect(await (await fetch(`${service.url}/docs`)).text()).toContain('swagger-ui');
});

it('gives every operation a summary, a success and its errors', () => {
  for (const { path, summary, responses } of operations()) {
    const statuses = Object.keys(responses).join();
    expect({ path, summary, statuses }).toEqual({
      path,
      summary: expect.any(String),
      statuses: expect.stringMatching(/^20.*400.*500/),
    });
  }
});

it('has examples that succeed, with replies that fit their schemas', async () => {
  // OpenAPI 3.0 lets `nullable` stand beside a composition, where Ajv wants a `type`.
  const components = JSON.parse(JSON.stringify(document.components), (_, schema) => {
    if (schema?.nullable !== true) return schema;
    return { anyOf: [{ ...schema, nullable: undefined }, { type: 'null' }] };
  });
  const ajv = addFormats(new Ajv({ strict: false }));
  // Reads, then writes, then deletions from the smallest thing to the whole session.
  const rank = ({ method, path }) => ({ get: 0, post: 1, delete: 1000 - path.length })[method] ?? 2;
  const needsNoFile = ({ requestBody }) =>
    !requestBody || Object.keys(requestBody.content)[0] === 'application/json';
  // These need a ComfyUI, the service's own key, or a folder or a namespace of the user's.
  const needsNoSetUp = ({ operationId }) => !/(Rerun|Keys?|Folder|Namespace)$/.test(operationId);

  for (const operation of operations()
    .filter(needsNoFile)
    .filter(needsNoSetUp)
    .sort((a, b) => rank(a) - rank(b))) {
    const { operationId, responses } = operation;
    const response = await fetch(await exampleRequest(operation));
    const body = await response.text();
    expect({ operationId, failure: response.ok ? '' : body }).toEqual({ operationId, failure: '' });

    const schema = responses[response.status].content?.['application/json']?.schema;
    if (!schema) continue;
    ajv.validate({ ...schema, components }, JSON.parse(body));
    expect({ operationId, errors: ajv.errors }).toEqual({ operationId, errors: null });
  }
});
