import { isUnderWay, outcomeOf } from '../../../src/library/reruns/rerun-status.js';
import type { RerunDto } from '../../../src/library/reruns/rerun.dto.js';
import { API } from '../../../src/platform/http/api-path.js';
import { rememberAction, undoable } from '../activity/undo.js';
import { isAway } from '../api/api-error.js';
import { pause } from '../api/pause.js';
import { callApi } from '../api/request.js';
import type { Report } from '../shell/notices.js';

export const RERUNS = `${API}/reruns`;
export const POLL_MS = 500;

/** Waits for a rerun to end, whether or not its dialog stays open, and says what came of it. */
export async function reportOf(rerun: RerunDto): Promise<Report> {
  while (isUnderWay(rerun)) {
    await pause(POLL_MS);
    try {
      rerun = await callApi<RerunDto>(`${RERUNS}/${rerun.id}`);
    } catch (cause) {
      if (!isAway(cause)) throw cause;
    }
  }
  const text = outcomeOf(rerun).join(' ');
  if (rerun.actionId !== null) rememberAction(rerun.actionId);
  else if (rerun.status === 'failed') throw new Error(text);
  return undoable(text, rerun.actionId ?? undefined);
}
