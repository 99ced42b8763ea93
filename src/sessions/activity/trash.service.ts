import { Injectable } from '@nestjs/common';
import { BackgroundJob } from '../../platform/concurrency/background-job.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.service.js';
import { type PageQuery, readCursor, toPage } from '../../platform/http/pagination.js';
import { inNamespace } from '../../platform/namespaces/namespace.js';
import { SessionPurger } from '../session-purger.service.js';
import { SessionsRepository } from '../sessions.repository.js';
import { ActionsRepository } from './actions.repository.js';
import { toActionDto, type TrashDto, type TrashSizeDto } from './activity.dto.js';
import { TrashRepository } from './trash.repository.js';

const DAY_MS = 86_400_000;
const INTERVAL_MS = 10 * 60_000;

/** Lists and empties the trash, and in the background drops the actions that have expired. */
@Injectable()
export class TrashService extends BackgroundJob {
  constructor(
    private readonly db: Database,
    private readonly trash: TrashRepository,
    private readonly actions: ActionsRepository,
    private readonly sessions: SessionsRepository,
    private readonly purger: SessionPurger,
    private readonly settings: Settings,
  ) {
    super(INTERVAL_MS, 'Expired actions could not be removed yet');
  }

  /** Actions that ended before this can no longer be undone. */
  get expiry(): Date {
    return new Date(Date.now() - this.settings.trashDays * DAY_MS);
  }

  async list({ cursor, limit }: PageQuery): Promise<TrashDto> {
    const [before = Infinity] = readCursor(cursor, 1) ?? [];
    const sizes = await this.trash.findSizes(this.expiry);
    const page = toPage(
      sizes.filter(({ id }) => id < before),
      limit,
      ({ id }) => [id],
    );
    const actions = await this.actions.findMany(page.items.map(({ id }) => id));
    const items = actions.map((action) => ({
      ...toActionDto(action),
      ...totalOf(page.items.filter(({ id }) => id === action.id)),
    }));
    return { ...page, items, ...totalOf(sizes) };
  }

  /** Works in short transactions, so a run that is cut short has dropped a part and can be repeated. */
  async empty(): Promise<TrashSizeDto> {
    const size = totalOf(await this.trash.findSizes(this.expiry));
    for (const { step, sessionKey } of await this.trash.findSteps()) {
      await this.inParts(() => this.forgetPart(step, sessionKey));
    }
    await this.purger.purgeAll();
    return size;
  }

  protected work(): Promise<void> {
    return this.repeat(async () => {
      const expired = await this.trash.findExpired(this.expiry);
      if (expired.length === 0) return false;
      for (const { step, run, namespace } of expired) {
        await inNamespace(namespace, () =>
          this.inParts(() => this.actions.lockRun(run).then(() => this.trash.expire(step))),
        );
      }
      await this.purger.purgeAll();
      return true;
    });
  }

  private inParts(part: () => Promise<boolean>): Promise<void> {
    return this.repeat(() => this.db.transaction(part));
  }

  private async forgetPart(step: string, sessionKey: number): Promise<boolean> {
    // An undo holds this lock while it brings things back.
    await this.sessions.lockAll({ keys: [sessionKey] });
    const removals = await this.trash.findRemovals(step, sessionKey);
    if (removals.length === 0) return false;
    const erased = removals.flatMap(({ index, isErasure }) =>
      isErasure && index !== null ? index : [],
    );
    await this.trash.forgetIterations(sessionKey, erased);
    await this.trash.forgetRemovals(
      step,
      removals.filter(({ index }) => index !== null),
    );
    if (removals.some(({ index }) => index === null)) await this.trash.forgetSession(sessionKey);
    return true;
  }
}

function totalOf(sizes: TrashSizeDto[]): TrashSizeDto {
  return {
    iterations: sizes.reduce((sum, { iterations }) => sum + iterations, 0),
    bytes: sizes.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}
