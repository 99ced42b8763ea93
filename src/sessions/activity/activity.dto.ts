import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import { PageOf, PageQuery } from '../../platform/http/pagination.js';
import { BooleanField, IntegerField, TextField } from '../../platform/input/fields.js';
import { formatCount } from '../../platform/text/format-count.js';
import { SESSION_ID } from '../session-id.js';
import { type Action, ACTION_KINDS } from './action.js';

export const ACTION_ID = { minimum: 0, maximum: Number.MAX_SAFE_INTEGER };

export class ActivityQuery extends PageQuery {
  @TextField({ optional: true, shape: SESSION_ID, description: 'Only what changed this session.' })
  sessionId?: string;

  @IntegerField({
    ...ACTION_ID,
    optional: true,
    description: 'Gives the actions after the one with this id, oldest first. 0 is the beginning.',
  })
  after?: number;

  @IntegerField({
    optional: true,
    minimum: 0,
    maximum: 60,
    description: 'With `after`: how many seconds to wait for an action if there is none.',
  })
  wait?: number;
}

export class ActionParams {
  @IntegerField({ ...ACTION_ID, description: "The action's id.", example: 0 })
  id!: number;
}

export class PermanenceQuery {
  @BooleanField({ optional: true, description: 'Skips the trash, and so cannot be undone.' })
  permanent?: boolean;
}

export class ActionDto {
  @ApiProperty({
    type: 'integer',
    example: 12,
    description: 'An import gets a new id each time that it grows, and keeps its earlier ones.',
  })
  id!: number;

  @ApiProperty({ format: 'date-time' })
  at!: string;

  @ApiProperty({ enum: [...ACTION_KINDS, 'undo'] })
  kind!: Action['kind'] | 'undo';

  @ApiProperty({ type: [String], example: ['demo'] })
  sessionIds!: string[];

  @ApiProperty({ example: 'Erased iteration 4 of “Lighthouse poster”' })
  summary!: string;

  @ApiProperty({
    type: 'integer',
    nullable: true,
    description: 'The id of its undo; null again once that is undone.',
  })
  undoneBy!: number | null;
}

export class ActivityDto extends PageOf(ActionDto) {}

export class TrashSizeDto {
  @ApiProperty({ type: 'integer', example: 1 })
  iterations!: number;

  @ApiProperty({
    type: 'integer',
    example: 1_572_864,
    description: 'A picture that another iteration also holds is counted, but will not be freed.',
  })
  bytes!: number;
}

export class TrashItemDto extends IntersectionType(ActionDto, TrashSizeDto) {}

export class TrashDto extends IntersectionType(PageOf(TrashItemDto), TrashSizeDto) {}

export function toActionDto(action: Action): ActionDto {
  const { id, at, kind, depth, sessionIds, undoneBy } = action;
  return {
    id,
    at: at.toISOString(),
    kind: depth > 0 ? 'undo' : kind,
    sessionIds,
    summary: summaryOf(action),
    undoneBy,
  };
}

/** Sessions go by the names that they have now, so a deleted one leaves no name behind. */
export function summaryOf(action: Action): string {
  const { summary, quote, depth, iterationCount, firstIndex, sessionNames } = action;
  const names = sessionNames.map((name) => (name === null ? 'a deleted session' : `“${name}”`));
  const parts: Record<string, string | undefined> = {
    iterations:
      iterationCount === 1 ? `iteration ${firstIndex}` : formatCount(iterationCount, 'iteration'),
    sessions: names.length === 1 ? names[0] : formatCount(names.length, 'session'),
    source: names.at(0),
    target: names.at(-1),
  };
  const sentence = summary.replace(/\{(\w+)\}/g, (_, name: string) => parts[name] ?? '');
  const prefix = depth === 0 ? '' : depth % 2 === 1 ? 'Undid: ' : 'Redid: ';
  return `${prefix}${sentence}${quote ? `: “${quote}”` : ''}`;
}
