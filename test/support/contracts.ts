// The two contracts' output types as JSON Schema, written from the contracts and not from the code.
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';

const [string, number, boolean] = ['string', 'number', 'boolean'].map((type) => ({ type }));
const strings = { type: 'array', items: string };

/** An object with at least these fields. */
const open = (required, optional = {}) => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});
/** An object with exactly these fields. */
const closed = (required) => ({ ...open(required), additionalProperties: false });

const iteration = {
  index: number,
  prompt: string,
  dimensions: closed({ width: number, height: number }),
  timestamp: { type: 'string', format: 'date-time' },
};
const compared = open({
  ...iteration,
  parameters: { type: 'object' },
  image: { type: 'string', pattern: '^[A-Za-z0-9+/]*={0,2}$' },
});
const sizeChange = closed({ from: number, to: number });

const DATA = {
  'compare-iterations': open({
    iteration1: compared,
    iteration2: compared,
    differences: open({
      promptChanged: boolean,
      promptDiff: closed({ added: strings, removed: strings, modified: strings }),
      dimensionsChanged: boolean,
      dimensionsDetail: closed({ width: sizeChange, height: sizeChange }),
      parametersChanged: boolean,
      parametersDetail: { type: 'object', additionalProperties: closed({ from: {}, to: {} }) },
    }),
  }),
  'resolve-iteration-reference': open({
    resolvedIndex: number,
    referenceType: { enum: ['index', 'keyword', 'substring'] },
    iteration: open(iteration, {
      matchInfo: open({
        matchType: { enum: ['exact', 'fuzzy'] },
        matchScore: { type: 'number', minimum: 0, maximum: 1 },
      }),
    }),
  }),
};

const ajv = addFormats(new Ajv({ unicodeRegExp: false }));
const validators = Object.fromEntries(
  Object.entries(DATA).map(([tool, data]) => [
    tool,
    ajv.compile({
      oneOf: [
        closed({ status: { const: 'success' }, data }),
        {
          ...open({ status: { const: 'error' }, error: { type: 'string', minLength: 1 } }),
          not: open({ data: {} }),
        },
      ],
    }),
  ]),
);

/** How a reply breaks a tool's contract; empty when it keeps it. */
export function breaches(tool, reply) {
  const validate = validators[tool];
  return validate(reply)
    ? []
    : validate.errors.map((error) => `${error.instancePath} ${error.message}`);
}
