import { useEffect, useEffectEvent, useState } from "react";
import { apiText, messageOf } from "@/app/_client/api";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import { evidencePath } from "./address";

/** Loads again whenever `key` changes, and never gives what was loaded for another key. */
export function useLoaded<Value>(key: string, load: () => Promise<Value>): { value?: Value; error?: string } {
  const [loaded, setLoaded] = useState<{ key: string; value?: Value; error?: string }>();
  const start = useEffectEvent(load);
  useEffect(() => {
    let wanted = true;
    start().then(
      (value) => wanted && setLoaded({ key, value }),
      (failure: unknown) => wanted && setLoaded({ key, error: messageOf(failure) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return loaded?.key === key ? loaded : {};
}

export async function loadJson<Shape>(taskId: string, ref: EvidenceRef): Promise<Shape> {
  return JSON.parse(await apiText(evidencePath(taskId, ref)));
}
