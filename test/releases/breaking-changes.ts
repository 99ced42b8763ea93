/** The changelog gives the upgrade step for each of these. */
export const INTENDED_BREAKS = ['tool import-images: input.link is lost'];

function parse(text) {
  const given = Object.fromEntries(text.split(' ').map((trait) => trait.split('=')));
  return {
    required: 'required' in given,
    types: given.type?.split('|'),
    values: given.values?.split('|'),
    min: Number(given.min ?? -Infinity),
    max: Number(given.max ?? Infinity),
    default: given.default,
  };
}

/** Whether `wide` allows all that `narrow` does. With no list, anything is allowed. */
function covers(wide, narrow) {
  const allows = (item) => wide.includes(item) || (item === 'integer' && wide.includes('number'));
  return !wide || (narrow?.every(allows) ?? false);
}

const inputIsKept = (before, after) =>
  (before.required || !after.required) &&
  covers(after.types, before.types) &&
  covers(after.values, before.values) &&
  after.min <= before.min &&
  after.max >= before.max &&
  (before.default === undefined || after.default === before.default);

/** A reply may gain values, such as error codes, but no type that its readers do not expect. */
const replyIsKept = (before, after) =>
  (!before.required || after.required) &&
  covers(before.types, after.types) &&
  (!before.values || covers(after.values, before.values));

const isReply = (path) => path.startsWith('reply');

function changesIn(released, current) {
  const changes = [];
  for (const [path, before] of Object.entries(released)) {
    const after = current[path];
    const isKept = isReply(path) ? replyIsKept : inputIsKept;
    if (after === undefined) changes.push(`${path} is lost`);
    else if (!isKept(parse(before), parse(after))) {
      changes.push(`${path} was "${before}" and is "${after}"`);
    }
  }
  const hadBody = Object.keys(released).some((path) => path.startsWith('body'));
  for (const [path, after] of Object.entries(current)) {
    if (path in released || isReply(path) || !parse(after).required) continue;
    // What is required within a new object, or is a new kind of body, concerns no older caller.
    const parent = path.split('.').slice(0, -1).join('.');
    const concernsOlderCallers = parent
      ? parent in released
      : !(path.startsWith('body') && hadBody);
    if (concernsOlderCallers) changes.push(`${path} is new and required`);
  }
  return changes;
}

/** One line for each way in which a program written for one surface would fail on another. */
export function breakingChanges(released, current) {
  return Object.entries(released).flatMap(([section, entries]) =>
    current[section]
      ? changesIn(entries, current[section]).map((change) => `${section}: ${change}`)
      : [`${section} is lost`],
  );
}
