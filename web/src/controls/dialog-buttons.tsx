import { Button } from './button.js';

interface Props {
  /** The label of the button that submits the form. */
  action: string;
  disabled: boolean;
  onCancel: () => void;
}

export function DialogButtons({ action, disabled, onCancel }: Props) {
  return (
    <div class="buttons">
      <Button label="Cancel" onClick={onCancel} />
      <button class="button primary" disabled={disabled}>
        {action}
      </button>
    </div>
  );
}
