import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import "./styles/confirm.css";

interface Props {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  danger?: boolean;
  /** It cannot go ahead now, as while it is still learning what would happen. */
  disabled?: boolean;
  onConfirm(): void;
  onCancel(): void;
  children?: ReactNode;
}

/** A modal question, open for as long as it is mounted. Focus begins on a field or else on Cancel, so a stray Enter does nothing. */
export function Confirm({ title, action, danger, disabled, onConfirm, onCancel, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const cancel = useRef<HTMLButtonElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const own = dialog.current;
    own?.showModal();
    (own?.querySelector<HTMLElement>("select, textarea") ?? cancel.current)?.focus();
    // Closing it before it is removed gives focus back to what opened it.
    return () => own?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="confirm"
      aria-labelledby={titleId}
      onClose={({ target }) => target === dialog.current && !dialog.current.open && onCancel()}
    >
      <h2 id={titleId}>{title}</h2>
      <div className="confirm-body">{children}</div>
      <div className="buttons">
        <button ref={cancel} type="button" onClick={onCancel}>
          Cancel
        </button>
        <button
          type="button"
          className={danger ? "primary danger" : "primary"}
          disabled={disabled}
          // The second half of the double click that opened it is no answer.
          onClick={({ detail }) => detail < 2 && onConfirm()}
        >
          {action}
        </button>
      </div>
    </dialog>
  );
}
