// Puts what ComfyUI says of a graph or a job into a sentence.
import { clipLine } from '../../comparison/diff/format-values.js';
import { isWeightsFile } from '../../generators/graph/value-shapes.js';
import { listOf, objectOf, objectsOf, textOf } from '../../generators/json-fields.js';
import { hideSecrets } from '../../platform/secrets/secrets.js';
import type { JsonObject, JsonValue } from '../../platform/text/json.js';

const MAX_PROBLEMS = 5;
const MAX_QUOTED = 300;

/** Why a reply to `/prompt` means that one of the `savers` will not run, if it does. */
export function refusalOf(reply: JsonObject, savers: string[]): string | undefined {
  // ComfyUI queues a graph as long as any one of its outputs can run.
  const problems = objectsOf(Object.values(objectOf(reply.node_errors) ?? {}))
    .filter(
      ({ dependent_outputs }) =>
        reply.error ?? savers.some((id) => listOf(dependent_outputs).includes(id)),
    )
    .flatMap(({ class_type, errors }) =>
      objectsOf(errors).map((error) => problemOf(quoted(class_type), error)),
    );
  if (problems.length > 0) return [...new Set(problems)].slice(0, MAX_PROBLEMS).join(' ');
  if (reply.error === undefined) return undefined;

  const { message = reply.error, extra_info } = objectOf(reply.error) ?? {};
  const missing =
    objectOf(extra_info)?.class_type ?? /node (.+) does not exist/.exec(quoted(message))?.[1];
  return missing
    ? `ComfyUI lacks the node ${quoted(missing)}; install the pack that has it.`
    : `ComfyUI refused the graph: ${quoted(message)}.`;
}

function problemOf(node: string, { type, message, details, extra_info }: JsonObject): string {
  const { received_value: value } = objectOf(extra_info) ?? {};
  return type === 'value_not_in_list' && isWeightsFile(value)
    ? `ComfyUI lacks the model ${quoted(value)}, which the node ${node} loads.`
    : `ComfyUI refused the node ${node}: ${quoted(message)} (${quoted(details)}).`;
}

/** Why a job that has left the queue gave no picture, going by its entry in the history. */
export function failureOf(job: JsonObject | undefined): string {
  if (!job)
    return 'ComfyUI no longer has the job, as happens when it restarts or its queue is cleared.';
  const [event, details] = listOf(listOf(objectOf(job.status)?.messages).at(-1));
  const { node_type, exception_message } = objectOf(details) ?? {};
  if (event === 'execution_interrupted') return 'The job was interrupted in ComfyUI.';
  if (event !== 'execution_error') return 'ComfyUI finished the job, but saved no picture.';
  return `ComfyUI failed in the node ${quoted(node_type)}: ${quoted(exception_message)}.`;
}

function quoted(value: JsonValue | undefined): string {
  return clipLine(hideSecrets(textOf(value) ?? '').trim(), MAX_QUOTED)
    .replace(/\.$/, '')
    .toWellFormed();
}
