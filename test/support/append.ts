/** Appends many iterations to a session in one write, far quicker than by recording each. */
export async function append(service, sessionId, iterations) {
  const writer = await service.provider('sessions/session-writer.service.js', 'SessionWriter');
  const revisions = await service.provider('sessions/revisions.service.js', 'RevisionsService');
  const drafts = iterations.map((iteration, index) => ({
    dimensions: { width: 64, height: 64 },
    parameters: {},
    timestamp: new Date(Date.UTC(2026, 0, 1, 0, index, 0, 7)),
    parentIndex: index === 0 ? null : index - 1,
    source: null,
    image: null,
    ...iteration,
  }));
  await writer.write(sessionId, { createSession: true }, (write) =>
    revisions.append(write, drafts),
  );
}
