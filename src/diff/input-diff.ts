import { INPUT_ROLES, type InputRole, type IterationInput } from '../common/provenance.js';

export interface InputChange {
  role: InputRole;
  /** Null on the side that lacks the picture. */
  from: IterationInput | null;
  to: IterationInput | null;
}

/** Pictures of one role are compared in their order, since an instruction may say "the second". */
export function diffInputs(
  from: readonly IterationInput[] = [],
  to: readonly IterationInput[] = [],
): InputChange[] {
  return INPUT_ROLES.flatMap((role) => {
    const olds = from.filter((input) => input.role === role);
    const news = to.filter((input) => input.role === role);
    // Where one was added or removed, the others have only moved up.
    const isShifted = olds.length !== news.length;
    const own = (inputs: IterationInput[], others: IterationInput[]): IterationInput[] =>
      inputs.filter((input) => !isShifted || !others.some((other) => isSamePicture(input, other)));
    const [gone, come] = [own(olds, news), own(news, olds)];
    const [a, b] = gone.length + come.length > 0 ? [gone, come] : [olds, news];
    return Array.from({ length: Math.max(a.length, b.length) }, (_, at) => ({
      role,
      from: publicFieldsOf(a[at]),
      to: publicFieldsOf(b[at]),
    })).filter((change) => !change.from || !change.to || !isSamePicture(change.from, change.to));
  });
}

/** By the surest thing that both record. */
export function isSamePicture(a: IterationInput, b: IterationInput): boolean {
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
