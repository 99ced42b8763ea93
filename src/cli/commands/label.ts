import type { LabelMoveDto } from '../../sessions/dto/label.dto.js';
import { REFERENCE, sessionCommand } from '../command.js';
import { previousNote } from '../iteration-lines.js';
import { paint } from '../terminal.js';

export const labelCommand = sessionCommand(
  'label',
  'name an iteration, so that @<label> refers to it',
)
  .argument('<reference>', REFERENCE)
  .argument('<label>', "lower-case letters, digits and '-'")
  .replies(async (session, reference: string, name: string) => {
    const index = await session.indexOf(reference);
    const path = `/labels/${encodeURIComponent(name.replace(/^@/, ''))}`;
    const data = await session.call<LabelMoveDto>('PUT', path, { iterationIndex: index });
    const was = previousNote(data.previousIndex, index);
    return { data, lines: [`${paint('cyan', `@${data.label}`)} is on #${index}${was}.`] };
  });
