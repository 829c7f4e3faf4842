import { type SyntheticEvent, useRef, useState } from "react";
import { messageOf } from "./api";

interface Submission {
  submit(event: SyntheticEvent<HTMLFormElement>): Promise<void>;
  pending: boolean;
  error: string | null;
}

/** Sends a form once, however often it is clicked, and leaves what was typed in place. */
export function useSubmit(send: (form: FormData) => Promise<unknown>): Submission {
  const sending = useRef(false);
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const submit = async (event: SyntheticEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    // React also passes a dialog's events to the form that its trigger is in.
    event.stopPropagation();
    if (sending.current) return;
    sending.current = true;
    setPending(true);
    setError(null);
    await send(new FormData(event.currentTarget)).catch((failure: unknown) => setError(messageOf(failure)));
    sending.current = false;
    setPending(false);
  };
  return { submit, pending, error };
}
