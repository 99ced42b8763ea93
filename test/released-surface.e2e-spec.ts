import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { breakingChanges, INTENDED_BREAKS } from './releases/breaking-changes.js';
import { RELEASES } from './releases/releases.js';
import { restSurface, surfaceOf } from './releases/surface.js';
import { importBuilt } from './support/built.js';
import { ROOT } from './support/library.js';
import { startService } from './support/service.js';

let service;
beforeAll(async () => (service = await startService()));
afterAll(() => service?.stop());

it.each(RELEASES)('offers all that $version did, and asks for no more', async ({ json }) => {
  const { surface, exampleSettings } = json('surface.json');
  const { parseSettings } = await importBuilt('platform/config/parse-settings.js');
  const current = await surfaceOf({ url: service.url, root: ROOT, parseSettings, exampleSettings });
  const breaks = breakingChanges(surface, current);
  expect(breaks.filter((change) => !INTENDED_BREAKS.includes(change))).toEqual([]);
});

describe('the comparison of two surfaces', () => {
  const { surface } = RELEASES[0].json('surface.json');

  it.each([
    ['tool trace-change', undefined],
    ['command pentimento keys prune', undefined],
    ['tool compare-iterations', 'input.visual'],
    ['command pentimento import', '--dry-run'],
    ['command pentimento import', '-s'],
    ['settings', 'PENTIMENTO_FETCH_HOSTS'],
  ])('notices the loss of %s %s', (section, path) => {
    const current = structuredClone(surface);
    if (path) delete current[section][path];
    else delete current[section];
    const what = path ? `${section}: ${path}` : section;
    expect(breakingChanges(surface, current)).toEqual([`${what} is lost`]);
  });

  it.each([
    ['tool list-sessions', 'input.owner', 'required type=string'],
    ['command pentimento verify', '--deep', 'required type=value'],
    ['command pentimento compare', 'argument 3', 'required type=one default=latest'],
    ['command pentimento import', '--split', 'type=value values=folder|day'],
    ['command pentimento mcp', '--images', 'type=value values=full|preview|none default=none'],
  ])('notices that %s %s has become %s', (section, path, traits) => {
    const current = { ...surface, [section]: { ...surface[section], [path]: traits } };
    expect(breakingChanges(surface, current)).toEqual([expect.stringContaining(path)]);
  });

  async function changesAfter(edit) {
    const document = await (await fetch(`${service.url}/openapi.json`)).json();
    const before = restSurface(document);
    const { paths, components } = document;
    const list = paths['/api/v1/sessions'].get;
    const limit = list.parameters.find(({ name }) => name === 'limit');
    const { DimensionsDto: size, RecordIterationBody: body } = components.schemas;
    edit({ paths, list, limit, size, body });
    return breakingChanges(before, restSurface(document));
  }

  it.each([
    ['GET /api/v1/search is lost', ({ paths }) => delete paths['/api/v1/search']],
    ['query limit is lost', ({ limit }) => (limit.name = 'pageSize')],
    ['query limit was', ({ limit }) => (limit.required = true)],
    ['query limit was', ({ limit }) => (limit.schema.maximum -= 1)],
    ['reply.data.dimensions.width is lost', ({ size }) => delete size.properties.width],
    ['reply.data.dimensions.width was', ({ size }) => (size.properties.width.nullable = true)],
    ['reply.data.dimensions.width was', ({ size }) => (size.required = [])],
    ['body.prompt was', ({ body }) => (body.required = ['prompt'])],
    [
      'header Tenant is new and required',
      ({ list }) =>
        list.parameters.push({ in: 'header', name: 'Tenant', required: true, schema: {} }),
    ],
  ])('finds in an edited OpenAPI document that %s', async (change, edit) => {
    expect(await changesAfter(edit)).toContainEqual(expect.stringContaining(change));
  });

  it('lets a surface grow', async () => {
    const changes = await changesAfter(({ paths, list, limit, size, body }) => {
      paths['/api/v1/more'] = { get: list };
      limit.schema.maximum += 1;
      size.properties.depth = { type: 'integer' };
      body.properties.owner = { type: 'object', required: ['id'], properties: { id: {} } };
    });
    expect(changes).toEqual([]);
  });
});
