import { InvalidArgumentError } from 'commander';
import { OPERATIONS } from '../../generators/provenance.js';
import type { Dimensions } from '../../images/image.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import type { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { fieldsOf, jsonObject, REFERENCE, sessionCommand } from '../command.js';
import { imagePart } from '../files.js';
import { iterationLines } from '../iteration-lines.js';

export const amendCommand = sessionCommand(
  'amend',
  'correct or complete what is recorded of an iteration',
)
  .argument('<reference...>', REFERENCE)
  .option('-p, --prompt <text>', 'its prompt')
  .option('--parameters <json>', 'all of its settings', jsonObject)
  .option('--merge-parameters', 'lay those settings over the ones that it has')
  .option('--revised-prompt <text>', 'what a service made of the prompt')
  .option('--dimensions <size>', 'as in 1024x768', parseSize)
  .choice('--operation <kind>', 'how it was made', OPERATIONS)
  .option('--metadata <json>', 'your own JSON, which is never compared', jsonObject)
  .option('--image <file>', 'its picture, if it has none')
  .replies(async (session, words: string[], { image, ...others }: { image?: string }) => {
    const fields = fieldsOf(others);
    const path = `/iterations/${await session.indexOf(words.join(' '))}`;
    const action = session.asOneAction();
    let data: IterationDto | undefined;
    if (image !== undefined)
      data = await action.upload('PUT', `${path}/image`, [await imagePart(image)]);
    if (fields.length > 0) data = await action.call('PATCH', path, Object.fromEntries(fields));
    if (!data) throw invalid('Say what to change, as with --prompt or --image.');
    return { data, lines: iterationLines(data) };
  });

function parseSize(text: string): Dimensions {
  const [, width, height] = /^(\d+)\s*[x×]\s*(\d+)$/.exec(text) ?? [];
  if (width) return { width: Number(width), height: Number(height) };
  throw new InvalidArgumentError('Give a width and a height, as in 1024x768.');
}
