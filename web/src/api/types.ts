// The shapes of the API's replies. Only their types are taken, so that a change there fails the
// page's type check.
import type { Differences as PlainDifferences } from '../../../src/comparison/diff/differences.js';
import type { DifferencesDto } from '../../../src/comparison/dto/differences.dto.js';
import type { IterationDto } from '../../../src/sessions/dto/iteration.dto.js';

export type { ComparisonDto as Comparison } from '../../../src/comparison/dto/comparison.dto.js';
export type { VisualDto as Visual } from '../../../src/comparison/dto/visual.dto.js';
export type { JsonValue } from '../../../src/platform/common/json.js';
export type { Page } from '../../../src/platform/common/page.js';
export type { PromptDetail, PromptDiff } from '../../../src/comparison/diff/prompt-diff.js';
export type { TimelineItemDto as TimelineItem } from '../../../src/comparison/history/timeline.dto.js';
export type { ResolutionDto as Resolution } from '../../../src/resolution/dto/resolution.dto.js';
export type { SearchHitDto as SearchHit } from '../../../src/resolution/search/search.dto.js';
export type { RollbackDto as Rollback } from '../../../src/sessions/dto/iteration.dto.js';
export type { SessionDto as Session } from '../../../src/sessions/dto/session.dto.js';

export type Iteration = IterationDto;

export type Reply<Data> =
  { status: 'success'; data: Data } | { status: 'error'; error: string; code: string };

type Additions =
  | 'promptDetail'
  | 'parametersAdded'
  | 'parametersRemoved'
  | 'loraChanges'
  | 'inputChanges'
  | 'summary'
  | 'warnings';

/** An MCP result that is too long for a chat keeps only the contract's fields. */
export type Differences = Omit<DifferencesDto, Additions> &
  Partial<Pick<PlainDifferences, Additions>>;

export type ComparedIteration = Pick<Iteration, 'index' | 'prompt' | 'dimensions'> &
  Partial<Pick<Iteration, 'operation'>>;
