import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { startService } from '../test/support/service.js';
import { withPeers, type Peer, type Resolver } from './resolution-peers.js';

const GATE = { right: 0.99, rightOfEachKind: 0.97, wrongIteration: 0.003 };

interface Case {
  kind: string;
  reference: string;
  /** The indices that are right. If there are none, only "no match" is. */
  accept: number[];
}

interface Session {
  prompts: string[];
  cases: Case[];
}

interface Outcome extends Case {
  chosen: number | undefined;
}

const isRight = ({ accept, chosen }: Outcome): boolean =>
  chosen === undefined ? accept.length === 0 : accept.includes(chosen);
const isWrongIteration = (outcome: Outcome): boolean =>
  outcome.chosen !== undefined && !isRight(outcome);
const share = (outcomes: Outcome[], test: (outcome: Outcome) => boolean): number =>
  outcomes.filter(test).length / outcomes.length;

/** Resolves every case through a real service and through each peer, and says whether the gate holds. */
export async function evaluate(path: string): Promise<boolean> {
  const { sessions } = JSON.parse(await readFile(path, 'utf8')) as { sessions: Session[] };
  const ours = await throughService(sessions);
  for (const { kind, reference, chosen, accept } of ours.filter((outcome) => !isRight(outcome))) {
    console.log(
      `${kind}: ${JSON.stringify(reference)} gave ${chosen ?? 'no match'}, not ${accept.join(' or ') || 'no match'}`,
    );
  }

  const columns: Record<string, Outcome[]> = { Pentimento: ours };
  await withPeers(async (peers) => {
    for (const [name, peer] of Object.entries(peers)) {
      const { setting, outcomes } = await atItsBest(peer, sessions);
      console.log(`${name} did best with ${setting}`);
      columns[name] = outcomes;
    }
  });

  const kinds = [...new Set(ours.map(({ kind }) => kind))].sort();
  const ofKind = (outcomes: Outcome[], kind: string): Outcome[] =>
    outcomes.filter((outcome) => outcome.kind === kind);
  const row = (cases: number, figure: (outcomes: Outcome[]) => number): object => ({
    cases,
    ...Object.fromEntries(
      Object.entries(columns).map(([name, outcomes]) => [
        name,
        `${(100 * figure(outcomes)).toFixed(1)}%`,
      ]),
    ),
  });
  console.table({
    ...Object.fromEntries(
      kinds.map((kind) => [
        kind,
        row(ofKind(ours, kind).length, (all) => share(ofKind(all, kind), isRight)),
      ]),
    ),
    right: row(ours.length, (all) => share(all, isRight)),
    'wrong iteration': row(ours.length, (all) => share(all, isWrongIteration)),
  });
  return (
    share(ours, isRight) >= GATE.right &&
    share(ours, isWrongIteration) <= GATE.wrongIteration &&
    kinds.every((kind) => share(ofKind(ours, kind), isRight) >= GATE.rightOfEachKind)
  );
}

async function outcomesOf(resolver: Resolver, sessions: Session[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { prompts, cases } of sessions) {
    const resolve = await resolver(prompts);
    for (const asked of cases) outcomes.push({ ...asked, chosen: await resolve(asked.reference) });
  }
  return outcomes;
}

async function throughService(sessions: Session[]): Promise<Outcome[]> {
  const service = await startService();
  try {
    return await outcomesOf(async (prompts) => {
      const sessionId = randomUUID();
      await service.record(sessionId, ...prompts);
      return async (reference) => {
        const { status, body } = await service.get(`/sessions/${sessionId}/resolve`, { reference });
        if (status >= 500) throw new Error(`${JSON.stringify(reference)} failed: ${body.error}`);
        return body.data?.resolvedIndex;
      };
    }, sessions);
  } finally {
    await service.stop();
  }
}

async function atItsBest(
  peer: Peer,
  sessions: Session[],
): Promise<{ setting: string; outcomes: Outcome[] }> {
  const runs = [];
  for (const [setting, resolver] of Object.entries(peer)) {
    runs.push({ setting, outcomes: await outcomesOf(resolver, sessions) });
  }
  return runs.reduce((best, run) =>
    share(run.outcomes, isRight) > share(best.outcomes, isRight) ? run : best,
  );
}
