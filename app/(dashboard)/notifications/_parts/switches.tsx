"use client";

import { type ReactNode, useState } from "react";
import { api, messageOf } from "@/app/_client/api";
import { Checkbox } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import { type OptIn, setOptIn, useOptIn } from "./opt-in";

const HINTS: Record<OptIn, string> = {
  on: "While Countersign is open in a tab, even a hidden one.",
  off: "While Countersign is open in a tab, even a hidden one.",
  blocked: "This browser blocks them; allow notifications in its settings for this site.",
  unavailable: "They take a desktop browser, and an https or localhost address.",
};

export function BrowserSwitch(): ReactNode {
  const optIn = useOptIn();
  return (
    <Checkbox
      label={<Label name="In this browser" hint={HINTS[optIn ?? "off"]} />}
      checked={optIn === "on"}
      disabled={optIn !== "on" && optIn !== "off"}
      onChange={({ target }) => setOptIn(target.checked)}
    />
  );
}

export function EmailSwitch(props: { address: string; wanted: boolean; isSetUp: boolean }): ReactNode {
  const [wanted, setWanted] = useState(props.wanted);
  const [error, setError] = useState<string | null>(null);
  const choose = async (email: boolean): Promise<void> => {
    setWanted(email);
    setError(null);
    await api("PUT", "/notifications/settings", { email }).catch((failure: unknown) => {
      setWanted(!email);
      setError(messageOf(failure));
    });
  };
  const hint = props.isSetUp ? `To ${props.address}.` : "None is sent until an admin sets up a mail server.";
  return (
    <>
      <Checkbox
        label={<Label name="By e-mail" hint={hint} />}
        checked={wanted}
        onChange={({ target }) => choose(target.checked)}
      />
      <ErrorNotice message={error} />
    </>
  );
}

function Label({ name, hint }: { name: string; hint: string }): ReactNode {
  return (
    <>
      <span className="font-medium">{name}</span>{" "}
      <span className="block text-xs/4.5 text-muted wrap-anywhere">{hint}</span>
    </>
  );
}
