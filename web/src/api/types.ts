// The shapes of the API's replies. Only their types are taken, so that a change there fails the
// page's type check.
import type { ShortComparison } from '../../../src/comparison/short-forms.js';
import type { ActionDto } from '../../../src/sessions/activity/activity.dto.js';
import type { SortingDto } from '../../../src/library/importing/sortings/sortings.dto.js';
import type { IterationDto } from '../../../src/sessions/dto/iteration.dto.js';

export type { ComparisonDto as Comparison } from '../../../src/comparison/dto/comparison.dto.js';
export type { VisualDto as Visual } from '../../../src/comparison/dto/visual.dto.js';
export type { JsonValue } from '../../../src/platform/text/json.js';
export type { Page } from '../../../src/platform/http/pagination.js';
export type { Reply } from '../../../src/platform/http/reply.js';
export type {
  PromptDetailDto as PromptDetail,
  PromptDiffDto as PromptDiff,
} from '../../../src/comparison/dto/prompt-diff.dto.js';
export type { TimelineItemDto as TimelineItem } from '../../../src/comparison/history/timeline.dto.js';
export type { ResolutionDto as Resolution } from '../../../src/resolution/dto/resolution.dto.js';
export type { SearchHitDto as SearchHit } from '../../../src/resolution/search/search.dto.js';
export type { TrashDto as Trash } from '../../../src/sessions/activity/activity.dto.js';
export type { RollbackDto as Rollback } from '../../../src/sessions/dto/iteration.dto.js';
export type { SessionDto as Session } from '../../../src/sessions/dto/session.dto.js';

export type Iteration = IterationDto;

export type Sorting = Pick<SortingDto, 'split' | 'session'>;

export type Action = Pick<ActionDto, keyof ActionDto>;

/** An MCP result that is too long for a chat keeps only the contract's fields. */
export type Differences = ShortComparison['differences'];

export type ComparedIteration = Pick<Iteration, 'index' | 'prompt' | 'dimensions'> &
  Partial<Pick<Iteration, 'operation'>>;
