import { Braces, Copy, Download, ScrollText, Trash2, Undo2 } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import type { Iteration, Session } from '../api/types.js';
import { Button } from '../controls/button.js';
import { IconButton } from '../controls/icon-button.js';
import { SideTag, type Side } from '../controls/side-tag.js';
import { OPERATION_NAMES, sizeText, timeAgo } from '../controls/wording.js';
import { RerunButton } from '../rerun/rerun-dialog.js';
import { timelineUrl } from '../routes.js';
import { notify, type Report } from '../shell/notices.js';
import { annotate, copy, erase, rollBack, saveOriginal } from './actions.js';
import { DraggableOriginal } from './draggable-original.js';
import { Labels } from './labels.js';
import { LineageList } from './lineage.js';
import { NoteField } from './note-field.js';
import { RatingInput } from './rating-input.js';
import { RecipeDialog } from './recipe-dialog.js';

interface Props {
  session: Session;
  iteration: Iteration;
  side: Side;
  /** For a comparison across sessions. */
  namesSession: boolean;
  /** The iteration of its own session that it is compared with. */
  compared?: number;
}

export function IterationCard({ session, iteration, side, namesSession, compared }: Props) {
  const { id: sessionId, currentIndex } = session;
  const { index, prompt, dimensions, parameters, timestamp, source, operation } = iteration;
  const { route } = useLocation();
  const [showsRecipe, setShowsRecipe] = useState(false);
  const [isErasing, setErasing] = useState(false);
  const settings = (): string => JSON.stringify({ prompt, dimensions, parameters }, null, 2);
  async function eraseAndLeave(): Promise<Report> {
    setErasing(true);
    const report = await erase(sessionId, { indices: [index] }).finally(() => setErasing(false));
    route(timelineUrl(sessionId), true);
    return report;
  }

  return (
    <section class="block" aria-label={`${side.toUpperCase()}: iteration ${index}`}>
      <h2>
        <SideTag side={side} />#{index}
        {index === currentIndex && <span class="chip current">current</span>}
        <small>
          <time dateTime={timestamp} title={new Date(timestamp).toLocaleString()}>
            {timeAgo(timestamp)}
          </time>
        </small>
      </h2>
      {namesSession && (
        <p class="facts">
          In <b dir="auto">{session.name}</b>
        </p>
      )}
      <div class="card-head">
        <DraggableOriginal {...{ sessionId, iteration }} />
        <div>
          <p class="facts" title={source?.path}>
            {operation !== 'generate' && (
              <>
                <b>{OPERATION_NAMES[operation]}</b> ·{' '}
              </>
            )}
            {[sizeText(dimensions), source?.generator, source?.fileName]
              .filter(Boolean)
              .join(' · ')}
          </p>
          <RatingInput
            rating={iteration.rating}
            onRate={(rating) => notify(annotate(sessionId, [index], { rating }))}
          />
        </div>
      </div>
      <Labels {...{ sessionId, iteration }} />
      <NoteField {...{ sessionId, iteration }} />
      <LineageList {...{ sessionId, iteration, compared }} />
      <div class="actions">
        <Button
          icon={Undo2}
          label="Roll back"
          disabled={index === currentIndex}
          onClick={() => notify(rollBack(sessionId, index))}
        />
        <IconButton
          icon={Copy}
          label="Copy the prompt"
          onClick={() => notify(copy('prompt', prompt))}
        />
        <IconButton
          icon={Braces}
          label="Copy the prompt and settings"
          onClick={() => notify(copy('prompt and settings', settings()))}
        />
        <IconButton
          icon={ScrollText}
          label="Recipe for ComfyUI or A1111"
          onClick={() => setShowsRecipe(true)}
        />
        <IconButton
          icon={Download}
          label="Download the original"
          disabled={!iteration.imageHash}
          onClick={() => notify(saveOriginal(sessionId, iteration))}
        />
        <IconButton
          icon={Trash2}
          label="Erase"
          disabled={isErasing}
          onClick={() => notify(eraseAndLeave())}
        />
      </div>
      <RerunButton {...{ sessionId, iteration }} />
      {showsRecipe && (
        <RecipeDialog {...{ sessionId, index }} onClose={() => setShowsRecipe(false)} />
      )}
    </section>
  );
}
