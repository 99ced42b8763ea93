import { Injectable } from '@nestjs/common';
import { ActionLog } from '../../../sessions/activity/action-log.service.js';
import { SessionsRepository } from '../../../sessions/sessions.repository.js';
import type {
  SortingBody,
  SortingDto,
  SortingLookupBody,
  SortingLookupDto,
} from './sortings.dto.js';
import { SortingsRepository } from './sortings.repository.js';

/** Remembers how a folder was sorted, so that its next import can go on that way. */
@Injectable()
export class SortingsService {
  constructor(
    private readonly sortings: SortingsRepository,
    private readonly sessions: SessionsRepository,
    private readonly log: ActionLog,
  ) {}

  async lookUp(body: SortingLookupBody): Promise<SortingLookupDto> {
    return { sorting: await this.sortings.find(body) };
  }

  remember(body: SortingBody): Promise<SortingDto> {
    const action = { kind: 'import', summary: 'Chose {sessions} for a folder' } as const;
    return this.log.record(action, async (subject) => {
      const sessions = await this.sessions.lockAll({ ids: body.sessionIds });
      const added = await this.sortings.add(body, sessions);
      subject.sessions = sessions.filter(({ key }) => added.includes(key));
      return { split: body.split, session: body.session };
    });
  }
}
