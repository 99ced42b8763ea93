import { Injectable } from '@nestjs/common';
import type { SessionWrite } from '../session-writer.service.js';
import type { StoredIteration } from './iteration.js';

/** The fields whose change does not rewrite an iteration, with their columns. */
export const ANNOTATIONS = {
  rating: 'rating',
  note: 'note',
  parentIndex: 'parent_index',
  parentBy: 'parent_by',
};

/** Called inside the writing transaction, with the session's row locked. */
export interface IterationObserver {
  recorded?(sessionKey: number, iterations: StoredIteration[]): Promise<void>;
  /** They were erased, brought back, moved here, or changed in more than their `ANNOTATIONS`. */
  rewritten?(write: SessionWrite, indices: number[]): Promise<void>;
  /**
   * Removes a small part of what is kept of a deleted session, and says whether it found any. It is
   * called until it finds none.
   */
  purging?(sessionKey: number): Promise<boolean>;
  /** Called after the transaction, with the hashes of images that it stored or put back. */
  imagesCommitted?(hashes: string[]): void;
}

/** Lets the modules above this one keep derived data, such as an index, in step with each write. */
@Injectable()
export class IterationObservers implements IterationObserver {
  private readonly observers: IterationObserver[] = [];

  register(observer: IterationObserver): void {
    this.observers.push(observer);
  }

  async recorded(sessionKey: number, iterations: StoredIteration[]): Promise<void> {
    for (const observer of this.observers) await observer.recorded?.(sessionKey, iterations);
  }

  async rewritten(write: SessionWrite, indices: number[]): Promise<void> {
    for (const observer of this.observers) await observer.rewritten?.(write, indices);
  }

  imagesCommitted(hashes: string[]): void {
    for (const observer of this.observers) observer.imagesCommitted?.(hashes);
  }

  async purging(sessionKey: number): Promise<boolean> {
    for (const observer of this.observers) if (await observer.purging?.(sessionKey)) return true;
    return false;
  }
}
