import { invalidArchive, type IterationRecord, type SessionRecord } from './records.js';

/** Checks that a session's iterations, given in order, make a history that could have happened. */
export class SessionCheck {
  private next = 0;
  private readonly labels = new Set<string>();

  constructor(private readonly session: SessionRecord) {}

  add(iteration: IterationRecord): void {
    const fault = this.findFault(iteration);
    if (fault)
      throw invalidArchive(`iteration ${this.next} of session '${this.session.id}' ${fault}`);
    this.next++;
  }

  end(): void {
    const { id, iterationCount, currentIndex } = this.session;
    if (this.next !== iterationCount) {
      throw invalidArchive(`session '${id}' has ${this.next} of its ${iterationCount} iterations`);
    }
    if (currentIndex !== null && currentIndex >= iterationCount) {
      throw invalidArchive(`the current iteration of session '${id}' does not exist`);
    }
  }

  private findFault(iteration: IterationRecord): string | undefined {
    const { index, parentIndex, labels, image, imageHash, erased, inputs, sidecars } = iteration;
    if (index !== this.next) return 'is missing';
    if (parentIndex !== null && parentIndex >= index) return 'is not later than its parent';
    if (erased) {
      const { prompt, revisedPrompt, parameters, source, rating, note, metadata } = iteration;
      const lists = [Object.keys(parameters), inputs, sidecars].map(({ length }) => length);
      const fields = [prompt, revisedPrompt, image, source, rating, note, metadata];
      const isEmpty = ![...fields, ...lists].some(Boolean);
      const isReferenced = labels.length > 0 || index === this.session.currentIndex;
      return isEmpty && !isReferenced
        ? undefined
        : 'is erased, yet has content, a label or is current';
    }
    if ((image?.hash ?? null) !== imageHash) return 'names two different images';
    for (const input of inputs) {
      if (input.index !== undefined && input.index >= index) return 'is not later than its input';
      if (input.image && input.image.hash !== input.imageHash)
        return 'names two images as one input';
    }
    if (new Set(sidecars.map(({ name }) => name)).size < sidecars.length)
      return 'repeats a sidecar';
    for (const label of labels) {
      if (this.labels.has(label)) return `repeats the label '${label}'`;
      this.labels.add(label);
    }
    return undefined;
  }
}
