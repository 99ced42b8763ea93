import { RefreshCw } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { RerunListDto } from '../../../src/library/reruns/rerun.dto.js';
import type { Iteration } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { Failure, Loading } from '../controls/status.js';
import { RerunForm } from './rerun-form.js';
import { RerunProgress } from './rerun-progress.js';
import { RERUNS } from './rerun-report.js';
import './rerun.css';

export interface RerunSubject {
  sessionId: string;
  iteration: Iteration;
}

let show: ((subject: RerunSubject) => void) | undefined;

export function RerunButton(subject: RerunSubject) {
  if (subject.iteration.source?.generator !== 'comfyui') return null;
  return <Button icon={RefreshCw} label="Rerun with changes" onClick={() => show?.(subject)} />;
}

/** It stands apart from the card that opens it, since the first result may replace that card. */
export function RerunDialog() {
  const [subject, setSubject] = useState<RerunSubject>();
  useEffect(() => {
    show = setSubject;
  }, []);
  const close = (): void => setSubject(undefined);
  return (
    subject && (
      <Dialog title={`Rerun #${subject.iteration.index} with changes`} onClose={close}>
        <RerunSteps {...subject} onClose={close} />
      </Dialog>
    )
  );
}

function RerunSteps({ onClose, ...subject }: RerunSubject & { onClose: () => void }) {
  const { data, error, retry } = useData<RerunListDto>(RERUNS);
  const [startedId, setStartedId] = useState<string>();
  if (error) return <Failure message={error.message} retry={retry} />;
  if (!data) return <Loading what="the reruns" />;

  const underWay = data.items.find(
    ({ sessionId, parentIndex }) =>
      sessionId === subject.sessionId && parentIndex === subject.iteration.index,
  );
  const id = startedId ?? underWay?.id;
  if (data.isSetUp) {
    return id ? (
      <RerunProgress id={id} onClose={onClose} />
    ) : (
      <RerunForm {...subject} onStart={setStartedId} onClose={onClose} />
    );
  }
  return (
    <>
      <p>
        Pentimento hands the picture’s graph to your own ComfyUI. Put its address in the file{' '}
        <code>.env</code>, or in the environment, and start Pentimento again:
      </p>
      <code>PENTIMENTO_COMFYUI_URL=http://127.0.0.1:8188</code>
      <div class="buttons">
        <Button label="Close" onClick={onClose} />
      </div>
    </>
  );
}
