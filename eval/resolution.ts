import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { startService } from '../test/support/service.js';
import { withPeers, type Peer } from './resolution-peers.js';

/** For references made by a script from prompts, and for references as people say them. */
const GATES = {
  scripted: { right: 0.995, rightOfEachKind: 0.97, wrongUnflagged: 0.003, meaning: 0 },
  natural: { right: 0.93, rightOfEachKind: 0.85, wrongUnflagged: 0.005, meaning: 0.9 },
};
const DAY_MS = 86_400_000;

interface Case {
  /** A case of the kind `meaning` shares no word with its prompt, and is counted apart. */
  kind: string;
  reference: string;
  /** The indices that are right. If there are none, only "no match" is. */
  accept: number[];
}

interface Iteration {
  prompt: string;
  daysAgo?: number;
  labels?: string[];
  rating?: number;
  note?: string;
  negativePrompt?: string;
  parameters?: object;
}

interface Session {
  iterations: Iteration[];
  cases: Case[];
}

interface Outcome extends Case {
  chosen: number | undefined;
  ambiguous?: boolean;
  candidates?: number[];
}

function isRight({ kind, accept, chosen, candidates = [] }: Outcome): boolean {
  if (chosen !== undefined) return accept.includes(chosen);
  return kind === 'meaning' ? candidates.some((index) => accept.includes(index)) : !accept.length;
}
const isWrongIteration = (outcome: Outcome): boolean =>
  outcome.chosen !== undefined && !isRight(outcome);
const isWrongUnflagged = (outcome: Outcome): boolean =>
  isWrongIteration(outcome) && !outcome.ambiguous;
const share = (outcomes: Outcome[], test: (outcome: Outcome) => boolean): number =>
  outcomes.filter(test).length / outcomes.length;
const ofKind = (outcomes: Outcome[], kind: string): Outcome[] =>
  outcomes.filter((outcome) => outcome.kind === kind);
const byWords = (outcomes: Outcome[]): Outcome[] =>
  outcomes.filter(({ kind }) => kind !== 'meaning');

/** Resolves every case through a real service and through each peer, and says whether the gate holds. */
export async function evaluate(path: string, options: { peers: boolean }): Promise<boolean> {
  const file = JSON.parse(await readFile(path, 'utf8'));
  const gate = file.sessions.some(({ prompts }) => prompts) ? GATES.scripted : GATES.natural;
  const sessions: Session[] = file.sessions.map(({ prompts, iterations, cases }) => ({
    iterations: iterations ?? prompts.map((prompt) => ({ prompt })),
    cases,
  }));
  const ours = await throughService(sessions);
  for (const { kind, reference, chosen, accept } of ours.filter((outcome) => !isRight(outcome))) {
    console.log(
      `${kind}: ${JSON.stringify(reference)} gave ${chosen ?? 'no match'}, not ${accept.join(' or ') || 'no match'}`,
    );
  }

  const columns = { Pentimento: ours, ...(options.peers && (await throughPeers(sessions))) };

  const kinds = [...new Set(ours.map(({ kind }) => kind))].sort();
  const row = (pick: (all: Outcome[]) => Outcome[], test: (outcome: Outcome) => boolean) => ({
    cases: pick(ours).length,
    ...Object.fromEntries(
      Object.entries(columns).map(([name, outcomes]) => [
        name,
        `${(100 * share(pick(outcomes), test)).toFixed(1)}%`,
      ]),
    ),
  });
  console.table({
    ...Object.fromEntries(kinds.map((kind) => [kind, row((all) => ofKind(all, kind), isRight)])),
    right: row(byWords, isRight),
    'wrong iteration': row((all) => all, isWrongIteration),
    'wrong, unflagged': row((all) => all, isWrongUnflagged),
  });
  return (
    share(byWords(ours), isRight) >= gate.right &&
    share(ours, isWrongUnflagged) <= gate.wrongUnflagged &&
    kinds.every(
      (kind) =>
        share(ofKind(ours, kind), isRight) >=
        (kind === 'meaning' ? gate.meaning : gate.rightOfEachKind),
    )
  );
}

async function throughService(sessions: Session[]): Promise<Outcome[]> {
  const service = await startService();
  const outcomes: Outcome[] = [];
  try {
    for (const { iterations, cases } of sessions) {
      const path = await record(service, iterations);
      for (const asked of cases) {
        const { reference } = asked;
        const { status, body } = await service.get(`${path}/resolve`, {
          reference,
          timeZone: 'UTC',
        });
        if (status >= 500) throw new Error(`${JSON.stringify(reference)} failed: ${body.error}`);
        outcomes.push({
          ...asked,
          chosen: body.data?.resolvedIndex,
          ambiguous: body.data?.ambiguous,
          candidates: body.details?.candidates?.map(({ index }) => index),
        });
      }
    }
    return outcomes;
  } finally {
    await service.stop();
  }
}

/** Returns the session's path. A label that the service refuses is left out, as a user's would be. */
async function record(service, iterations: Iteration[]): Promise<string> {
  const sessionId = randomUUID();
  for (const [iterationIndex, iteration] of iterations.entries()) {
    const { daysAgo = 0, labels = [], rating, note, negativePrompt, ...fields } = iteration;
    if (negativePrompt) fields.parameters = { ...fields.parameters, negativePrompt };
    const timestamp = new Date(Date.now() - daysAgo * DAY_MS).toISOString();
    await service.record(sessionId, { ...fields, timestamp });
    if (rating !== undefined || note !== undefined) {
      const path = `/sessions/${sessionId}/iterations/${iterationIndex}`;
      const { body } = await service.patch(path, { rating, note });
      if (body.status !== 'success') throw new Error(`Rating failed: ${body.error}`);
    }
    for (const label of labels) {
      await service.put(`/sessions/${sessionId}/labels/${label}`, { iterationIndex });
    }
  }
  return `/sessions/${sessionId}`;
}

function throughPeers(sessions: Session[]): Promise<Record<string, Outcome[]>> {
  return withPeers(async (peers) => {
    const columns: Record<string, Outcome[]> = {};
    for (const [name, peer] of Object.entries(peers)) {
      const { setting, outcomes } = await atItsBest(peer, sessions);
      console.log(`${name} did best with ${setting}`);
      columns[name] = outcomes;
    }
    return columns;
  });
}

async function atItsBest(
  peer: Peer,
  sessions: Session[],
): Promise<{ setting: string; outcomes: Outcome[] }> {
  const runs = [];
  for (const [setting, resolver] of Object.entries(peer)) {
    const outcomes: Outcome[] = [];
    for (const { iterations, cases } of sessions) {
      const resolve = await resolver(iterations.map(({ prompt }) => prompt));
      for (const asked of cases)
        outcomes.push({ ...asked, chosen: await resolve(asked.reference) });
    }
    runs.push({ setting, outcomes });
  }
  return runs.reduce((best, run) =>
    share(byWords(run.outcomes), isRight) > share(byWords(best.outcomes), isRight) ? run : best,
  );
}
