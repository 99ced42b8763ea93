import { Injectable } from '@nestjs/common';
import type { Iteration } from './iteration.js';
import type { SessionWrite } from './session-writer.service.js';

/** Called inside the writing transaction, with the session's row locked. */
export interface IterationObserver {
  recorded(sessionKey: number, iterations: Iteration[]): Promise<void>;
  /** `iteration` is as it was before the erasure. */
  erased(write: SessionWrite, iteration: Iteration): Promise<void>;
  /** The session is about to go, with all its iterations. */
  deleting(write: SessionWrite): Promise<void>;
}

/** Lets the modules above this one keep derived data, such as an index, in step with each write. */
@Injectable()
export class IterationObservers implements IterationObserver {
  private readonly observers: IterationObserver[] = [];

  register(observer: IterationObserver): void {
    this.observers.push(observer);
  }

  async recorded(...event: Parameters<IterationObserver['recorded']>): Promise<void> {
    for (const observer of this.observers) await observer.recorded(...event);
  }

  async erased(...event: Parameters<IterationObserver['erased']>): Promise<void> {
    for (const observer of this.observers) await observer.erased(...event);
  }

  async deleting(...event: Parameters<IterationObserver['deleting']>): Promise<void> {
    for (const observer of this.observers) await observer.deleting(...event);
  }
}
