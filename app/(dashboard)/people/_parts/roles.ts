import type { Role } from "@/lib/domain/people";

export const ROLE_WORDS: Record<Role, { name: string; may: string }> = {
  viewer: { name: "Viewer", may: "Reads tasks and their evidence." },
  member: { name: "Member", may: "Reads, requests, comments and answers." },
  approver: { name: "Approver", may: "Does all that a member does, and decides." },
  admin: { name: "Admin", may: "Decides, and manages repositories and people." },
};
