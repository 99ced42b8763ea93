import { describe, expect, it, jest } from '@jest/globals';
import { BooleanField } from '../platform/input/fields.js';

// The resources import the database layer, which Jest cannot load.
jest.unstable_mockModule('./resources/resources.service.js', () => ({ ResourcesService: Object }));
const { McpService } = await import('./mcp.service.js');

class Input {
  @BooleanField({ optional: true })
  flag?: boolean;
}

describe('McpService', () => {
  it.each([
    ['reads', false, undefined],
    ['adds', false, 'FORBIDDEN'],
    ['updates', false, 'FORBIDDEN'],
    ['adds', true, undefined],
  ])(
    'answers a tool that %s, when canWrite is %s, with the code %s',
    async (effect, canWrite, code) => {
      const call = jest.fn(async () => ({ data: {} }));
      const mcp = new McpService([{ spec: { name: 'tool', effect, input: Input }, call }]);
      const request = { method: 'tools/call', params: { name: 'tool' } };
      const { content } = await mcp.answer(request, { caller: { canWrite } });
      expect(JSON.parse(content[0].text).code).toBe(code);
      expect(call).toHaveBeenCalledTimes(code ? 0 : 1);
    },
  );
});
