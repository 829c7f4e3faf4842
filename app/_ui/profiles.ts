import type { Profile } from "@/lib/domain/contract/proposal";

export const PROFILES: Record<Profile, { name: string; meaning: string }> = {
  edit: {
    name: "Edit",
    meaning: "Changes only the files that you approve. Never build scripts, CI or other protected files.",
  },
  read: { name: "Read", meaning: "Changes nothing and builds nothing. The result is a report." },
  risky: {
    name: "Risky",
    meaning: "May also change protected files and reach further hosts, each named. An admin approves its contract.",
  },
};
