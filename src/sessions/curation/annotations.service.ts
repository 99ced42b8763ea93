import { Injectable } from '@nestjs/common';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { ActionDescription } from '../activity/action.js';
import type { Session } from '../entities/session.entity.js';
import { IterationsService } from '../iterations/iterations.service.js';
import { RevisionsService } from '../revisions.service.js';
import { SessionWriter } from '../session-writer.service.js';
import { amendedFields, isAmendment } from './amendment.js';
import type { AmendmentBody, AnnotationBody, AnnotationDto } from './curation.dto.js';
import { sortedUnique } from './sorted-unique.js';

const AMENDING = { kind: 'amend', summary: 'Amended {iterations} of {sessions}' } as const;

/** Ratings, notes, and corrections of what was recorded. */
@Injectable()
export class AnnotationsService {
  constructor(
    private readonly writer: SessionWriter,
    private readonly iterations: IterationsService,
    private readonly revisions: RevisionsService,
  ) {}

  /** Changes all of the iterations, or none. */
  async annotate(sessionId: string, chosen: number[], body: AmendmentBody): Promise<AnnotationDto> {
    const { rating, note, parentIndex } = body;
    const [indices, isAmended] = [sortedUnique(chosen), isAmendment(body)];
    const annotation = { rating, note: note?.trim() === '' ? null : note, parentIndex };
    if (countGiven(annotation) === 0 && !isAmended) {
      throw invalid('Give a rating, a note, a parentIndex or a field to amend.');
    }
    if (isAmended && indices.length > 1) {
      throw invalid(
        'Several iterations take only a rating, a note or a parentIndex; amend one at a time.',
      );
    }
    const action = isAmended ? AMENDING : actionFor(annotation);
    await this.writer.write(sessionId, { action }, async (write) => {
      const { session } = write;
      await this.iterations.checkLive(session, indices);
      await this.checkParent(session, parentIndex, indices);
      const [first = 0] = indices;
      await this.revisions.change(write, indices, {
        ...annotation,
        ...(parentIndex !== undefined && { parentBy: 'given' }),
        ...(isAmended && amendedFields(await this.iterations.getStored(session, first), body)),
      });
    });
    return { indices, ...annotation };
  }

  /** A parent is always earlier than its child, so no history can have a cycle. */
  private async checkParent(
    session: Session,
    parentIndex: number | null | undefined,
    children: number[],
  ): Promise<void> {
    if (parentIndex === null || parentIndex === undefined) return;
    await this.iterations.checkLive(session, [parentIndex]);
    const child = children.find((index) => index <= parentIndex);
    if (child === undefined) return;
    throw invalid(
      `Iteration ${parentIndex} cannot be the parent of iteration ${child}; choose an earlier one.`,
    );
  }
}

function countGiven(annotation: AnnotationBody): number {
  return Object.values(annotation).filter((value) => value !== undefined).length;
}

function actionFor(annotation: AnnotationBody): ActionDescription {
  const { rating, note, parentIndex } = annotation;
  const these = '{iterations} of {sessions}';
  if (countGiven(annotation) > 1) return { kind: 'amend', summary: `Changed ${these}` };
  if (rating === -1) return { kind: 'rate', summary: `Rejected ${these}` };
  if (rating === 0) return { kind: 'rate', summary: `Took the rating off ${these}` };
  if (rating) return { kind: 'rate', summary: `Gave ${formatCount(rating, 'star')} to ${these}` };
  if (note) return { kind: 'note', summary: `Wrote a note on ${these}` };
  if (note === null) return { kind: 'note', summary: `Took the note off ${these}` };
  const parent = parentIndex === null ? 'no parent' : `the parent ${String(parentIndex)}`;
  return { kind: 'reparent', summary: `Gave ${parent} to ${these}` };
}
