import { callApi } from '../../../platform/client/call-api.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import type {
  ErasedItemDto,
  ErasureDto,
  MoveDto,
} from '../../../sessions/curation/curation.dto.js';
import { paint, printable, shortened } from '../../terminal.js';
import { show, withService, type OutputOptions } from '../../with-service.js';
import { describeIndices, selectedIndices } from './selection.js';

export function move(
  sessionId: string,
  selections: string[],
  options: OutputOptions & { to: string },
): Promise<void> {
  return withService(options, async (service) => {
    const indices = await selectedIndices(service, sessionId, selections);
    const path = `${sessionPath(sessionId)}/moves`;
    const done = await callApi<MoveDto>(service, 'POST', path, { indices, to: options.to });
    const where = done.sessionCreated ? `the new session ${done.to}` : done.to;
    const [first, last] = [done.moved.at(0)?.to, done.moved.at(-1)?.to].map(String);
    const places = first === last ? `#${first}` : `#${first} to #${last}`;
    show(options, done, [
      `Moved ${describeIndices(done.moved.map(({ from }) => from))} to ${where}, as ${places}.`,
      ...done.warnings.map((warning) => paint('yellow', `Warning: ${warning}`)),
    ]);
  });
}

export function erase(
  sessionId: string,
  selections: string[],
  options: OutputOptions & { rejected?: boolean; apply?: boolean },
): Promise<void> {
  return withService(options, async (service) => {
    const { rejected, apply } = options;
    if (Boolean(rejected) === selections.length > 0) {
      throw new PentimentoError('VALIDATION_FAILED', 'Give either some iterations or --rejected.');
    }
    const indices = rejected ? undefined : await selectedIndices(service, sessionId, selections);
    const path = `${sessionPath(sessionId)}/erasures`;
    const done = await callApi<ErasureDto>(service, 'POST', path, { indices, rejected, apply });
    show(options, done, [...done.items.map(itemLine), outcomeOf(done)]);
  });
}

function itemLine({ index, fileName, labels, prompt }: ErasedItemDto): string {
  return [
    paint('yellow', `#${index}`),
    ...(fileName ? [printable(shortened(fileName, 60))] : []),
    ...labels.map((label) => paint('cyan', `@${label}`)),
    printable(shortened(prompt, 60)),
  ].join('  ');
}

function outcomeOf({ items, applied }: ErasureDto): string {
  if (items.length === 0) return 'No iteration is rejected.';
  const count = formatCount(items.length, 'iteration');
  return applied
    ? `Erased ${count}. Your own files were not touched.`
    : `${count} would be erased for good. Add --apply to do it.`;
}
