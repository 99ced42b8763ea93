// A surface is `{section: {path: traits}}`, such as
// `{"GET /api/v1/sessions": {"query.limit": "type=integer max=200", "reply.data": "required"}}`.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../support/library.js';
import { overHttp } from '../support/mcp.js';

const UNDOCUMENTED_ROUTES = ['/', '/docs', '/openapi.json', '/metrics'];

/** What a running service and the build in `root` offer to programs. */
export async function surfaceOf({ url, root, parseSettings, exampleSettings }) {
  return {
    ...restSurface(await (await fetch(`${url}/openapi.json`)).json()),
    ...(await otherRoutes(url)),
    ...(await mcpSurface(url)),
    ...(await commandSurface(root)),
    settings: settingsRead(parseSettings, exampleSettings),
  };
}

function traits(given) {
  return Object.entries(given)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([name, value]) => (name === 'required' ? value && name : `${name}=${value}`))
    .filter(Boolean)
    .join(' ');
}

/** The `[path, traits]` of a schema and of every field within it. */
function fields(path, schema, { required = false, schemas = {}, parents = [] }) {
  const forms = formsOf(schema, schemas);
  const all = (keyword) => [...new Set(forms.flatMap((form) => form[keyword] ?? []))];
  const types = [...all('type'), ...(forms.some(({ nullable }) => nullable) ? ['null'] : [])];
  const own = traits({
    required,
    type: types.sort().join('|'),
    values: all('enum').filter(Boolean).join('|'),
    min: all('minimum')[0] ?? all('minLength')[0],
    max: all('maximum')[0] ?? all('maxLength')[0] ?? all('maxItems')[0],
    default: all('default')[0],
  });
  // A schema may hold itself.
  const unseen = forms.filter((form) => !parents.includes(form));
  const inner = { schemas, parents: [...parents, ...forms] };
  return [
    [path, own],
    ...unseen.flatMap(({ properties = {}, required = [], items, additionalProperties: rest }) => [
      ...Object.entries(properties).flatMap(([name, field]) =>
        fields(`${path}.${name}`, field, { ...inner, required: required.includes(name) }),
      ),
      ...(items ? fields(`${path}.[]`, items, inner) : []),
      ...(typeof rest === 'object' ? fields(`${path}.*`, rest, inner) : []),
    ]),
  ];
}

function formsOf(schema, schemas) {
  const { $ref, allOf = [], anyOf = [], oneOf = [] } = schema;
  const named = $ref ? [schemas[$ref.split('/').pop()]] : [];
  const parts = [...named, ...allOf, ...anyOf, ...oneOf];
  return [schema, ...parts.flatMap((part) => formsOf(part, schemas))];
}

export function restSurface({ paths, components: { schemas } }) {
  const surface = {
    errors: Object.fromEntries(fields('reply', schemas.ErrorReplyDto, { schemas })),
  };
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const { operationId, parameters = [], requestBody, responses } = operation;
      const [status, success] = Object.entries(responses).find(([code]) => code.startsWith('2'));
      const contents = (part, { content = {}, required = false } = {}) =>
        Object.entries(content).flatMap(([type, { schema = {} }]) => {
          const name = type === 'application/json' ? part : `${part}(${type})`;
          return fields(name, schema, { schemas, required });
        });
      surface[`${method.toUpperCase()} ${path}`] = Object.fromEntries([
        [`operationId ${operationId}`, ''],
        [`status ${status}`, ''],
        ...parameters.flatMap(({ in: place, name, schema, required }) =>
          fields(`${place} ${name}`, schema, { schemas, required }),
        ),
        ...contents('body', requestBody),
        ...contents('reply', success),
      ]);
    }
  }
  return surface;
}

async function otherRoutes(url) {
  const surface = {};
  for (const path of UNDOCUMENTED_ROUTES) {
    const response = await fetch(url + path);
    const metrics = (await response.text()).match(/(?<=^# TYPE )pentimento_\w+ \w+/gm) ?? [];
    const entries = [`status ${response.status}`, ...metrics];
    surface[`GET ${path}`] = Object.fromEntries(entries.map((entry) => [entry, '']));
  }
  return surface;
}

async function mcpSurface(url) {
  const { client, tools, close } = await overHttp(url);
  const { resourceTemplates } = await client.listResourceTemplates().finally(close);
  return Object.fromEntries([
    ...tools.map(({ name, inputSchema, outputSchema }) => [
      `tool ${name}`,
      Object.fromEntries([
        ...fields('input', inputSchema, {}),
        ...(outputSchema ? fields('reply', outputSchema, {}) : []),
      ]),
    ]),
    ...resourceTemplates.map(({ uriTemplate }) => [`resource ${uriTemplate}`, {}]),
  ]);
}

async function commandSurface(root) {
  const script = join(ROOT, 'test/releases/list-commands.js');
  const { stdout } = await promisify(execFile)(process.execPath, [script, root]);
  return Object.fromEntries(commandSections('command', JSON.parse(stdout)));
}

function commandSections(parent, command) {
  const choices = ({ argChoices, defaultValue }) => ({
    values: argChoices?.join('|'),
    default: defaultValue,
  });
  const entries = [
    ...command.arguments.map((argument, position) => [
      `argument ${position + 1}`,
      traits({
        required: argument.required,
        type: argument.variadic ? 'many|one' : 'one',
        ...choices(argument),
      }),
    ]),
    ...command.options.flatMap((option) => {
      const type = option.optional ? 'switch|value' : option.required ? 'value' : 'switch';
      const own = traits({ required: option.mandatory, type, ...choices(option) });
      return [option.short, option.long].filter(Boolean).map((flag) => [flag, own]);
    }),
  ];
  return command.names.flatMap((name) => [
    [`${parent} ${name}`, Object.fromEntries(entries)],
    ...command.commands.flatMap((inner) => commandSections(`${parent} ${name}`, inner)),
  ]);
}

/** Throws if a setting has become necessary, or if its example is refused. */
function settingsRead(parseSettings, examples) {
  parseSettings({});
  const read = {};
  const get = (_, name) => {
    read[name] = '';
    return examples[name];
  };
  parseSettings(new Proxy({}, { get }));
  return read;
}
