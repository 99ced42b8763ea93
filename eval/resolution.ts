import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { newEmbedder, startServiceWithModel } from '../test/support/model.js';
import { startService } from '../test/support/service.js';
import { nearestVector, withPeers, type Peer } from './resolution-peers.js';

/** For references made by a script from prompts, and for references as people say them. */
const GATES = {
  scripted: { right: 0.995, rightOfEachKind: 0.97, wrongUnflagged: 0.003 },
  natural: { right: 0.93, rightOfEachKind: 0.85, wrongUnflagged: 0.005 },
  long: { right: 0.9, rightOfEachKind: 0.8, wrongUnflagged: 0.01 },
};
const LONG_SESSION = 50;
const DAY_MS = 86_400_000;

interface Case {
  /** A case of the kind `meaning` or `mixed` has words that its prompt does not. */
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
  /** The alternatives, or the candidates of a miss. */
  offered?: number[];
}

const isRight = ({ accept, chosen }: Outcome): boolean =>
  chosen === undefined ? accept.length === 0 : accept.includes(chosen);
const isOffered = (outcome: Outcome): boolean =>
  isRight(outcome) || (outcome.offered ?? []).some((index) => outcome.accept.includes(index));
const isWrongIteration = (outcome: Outcome): boolean =>
  outcome.chosen !== undefined && !isRight(outcome);
const isWrongUnflagged = (outcome: Outcome): boolean =>
  isWrongIteration(outcome) && !outcome.ambiguous;
const share = (outcomes: Outcome[], test: (outcome: Outcome) => boolean): number =>
  outcomes.filter(test).length / outcomes.length;
const ofKind = (outcomes: Outcome[], kind: string): Outcome[] =>
  outcomes.filter((outcome) => outcome.kind === kind);
const needsMeaning = ({ kind }: Outcome): boolean => kind === 'meaning' || kind === 'mixed';
const byWords = (outcomes: Outcome[]): Outcome[] => outcomes.filter((own) => !needsMeaning(own));

/** Resolves every case through a real service and through each peer, and says whether the gate holds. */
export async function evaluate(
  path: string,
  options: { peers: boolean; model: boolean },
): Promise<boolean> {
  const file = JSON.parse(await readFile(path, 'utf8'));
  const isScripted = file.sessions.some(({ prompts }) => prompts);
  const isLong = file.sessions.every(({ iterations }) => iterations?.length > LONG_SESSION);
  const gate = isScripted ? GATES.scripted : isLong ? GATES.long : GATES.natural;
  const sessions: Session[] = file.sessions.map(({ prompts, iterations, cases }) => ({
    iterations: iterations ?? prompts.map((prompt) => ({ prompt })),
    cases,
  }));
  const ours = await throughService(
    await (options.model ? startServiceWithModel() : startService()),
    sessions,
  );
  for (const { kind, reference, chosen, accept, ambiguous } of ours.filter(
    (outcome) => !isRight(outcome),
  )) {
    console.log(
      `${kind}: ${JSON.stringify(reference)} gave ${chosen ?? 'no match'}${ambiguous ? '?' : ''}, not ${accept.join(' or ') || 'no match'}`,
    );
  }

  const columns = {
    Pentimento: ours,
    ...(options.peers && (await throughPeers(sessions, options.model))),
  };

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
    right: row((all) => all, isRight),
    'right, but for meaning': row(byWords, isRight),
    ...(ours.some(needsMeaning) && {
      'meaning, right or offered': row((all) => all.filter(needsMeaning), isOffered),
    }),
    'wrong iteration': row((all) => all, isWrongIteration),
    'wrong, unflagged': row((all) => all, isWrongUnflagged),
  });
  return (
    share(byWords(ours), isRight) >= gate.right &&
    share(ours, isWrongUnflagged) <= gate.wrongUnflagged &&
    byWords(ours).every(({ kind }) => share(ofKind(ours, kind), isRight) >= gate.rightOfEachKind)
  );
}

async function throughService(service, sessions: Session[]): Promise<Outcome[]> {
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
          offered: (body.data?.alternatives ?? body.details?.candidates)?.map(({ index }) => index),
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

function throughPeers(sessions: Session[], hasModel: boolean): Promise<Record<string, Outcome[]>> {
  return withPeers(async (peers) => {
    const columns: Record<string, Outcome[]> = {};
    for (const [name, peer] of Object.entries({
      ...peers,
      ...(hasModel && { 'Nearest vector': nearestVector(await newEmbedder()) }),
    })) {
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
    share(run.outcomes, isRight) > share(best.outcomes, isRight) ? run : best,
  );
}
