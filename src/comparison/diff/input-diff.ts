import { INPUT_ROLES, type IterationInput } from '../../generators/provenance.js';
import type { InputChangeDto } from '../dto/recipe-changes.dto.js';

/** Pictures of one role are compared in their order, since an instruction may say "the second". */
export function diffInputs(
  from: readonly IterationInput[] = [],
  to: readonly IterationInput[] = [],
): InputChangeDto[] {
  return INPUT_ROLES.flatMap((role) => {
    const olds = from.filter((input) => input.role === role);
    const news = to.filter((input) => input.role === role);
    // When a picture was added or removed, the others only changed position, which is no change.
    const isShifted = olds.length !== news.length;
    const unshared = (inputs: IterationInput[], others: IterationInput[]): IterationInput[] =>
      inputs.filter((input) => !isShifted || !others.some((other) => isSamePicture(input, other)));
    const [removed, added] = [unshared(olds, news), unshared(news, olds)];
    const [a, b] = removed.length + added.length > 0 ? [removed, added] : [olds, news];
    return Array.from({ length: Math.max(a.length, b.length) }, (_, at) => ({
      role,
      from: publicFieldsOf(a[at]),
      to: publicFieldsOf(b[at]),
    })).filter((change) => !change.from || !change.to || !isSamePicture(change.from, change.to));
  });
}

/** Compares by hash, else by iteration, else by file name. */
function isSamePicture(a: IterationInput, b: IterationInput): boolean {
  if (a.imageHash !== null && b.imageHash !== null) return a.imageHash === b.imageHash;
  if (a.index !== null && b.index !== null) {
    return a.index === b.index && a.sessionId === b.sessionId;
  }
  return a.fileName === b.fileName;
}

function publicFieldsOf(input: IterationInput | undefined): IterationInput | null {
  if (!input) return null;
  const { role, fileName, imageHash, sessionId, index, matchedBy } = input;
  return { role, fileName, imageHash, sessionId, index, matchedBy };
}
