import { sameBinding } from "@/lib/domain/approvals/binding";
import { count } from "@/lib/domain/text";
import { isSignedAcceptance } from "./passkey";
import { acceptancesOf, type Landing } from "./statement";

/** Why the decisions in a record do not add up to the landing that it describes. */
export async function approvalFlaw(landing: Landing): Promise<string | null> {
  const { taskId, decisions, acceptance: rules, requester, verdict } = landing;
  const unapproved = ["proposal", "contract"].find(
    (gate) => !decisions.some((made) => made.gate === gate && made.decision === "approve" && made.stands),
  );
  if (unapproved) return `its record has no approval of the ${unapproved}`;
  if (!["pass", "partial"].includes(verdict.result)) return `its record has the verdict "${verdict.result}"`;

  const acceptances = acceptancesOf(landing);
  for (const made of acceptances) {
    const { name, id } = made.by;
    if (!sameBinding(made, landing)) return `${name} accepted something other than what its record describes`;
    if (id === requester.id && !rules.requesterMayAccept) return `${name} made the request, and so may not accept it`;
    if ((rules.passkey || made.passkey) && !(await isSignedAcceptance({ ...made, taskId }))) {
      return `the acceptance by ${name} has no valid passkey signature`;
    }
  }
  const people = new Set(acceptances.map(({ by }) => by.id)).size;
  return people < rules.approvals ? `its record has ${count(people, "acceptance")} of ${rules.approvals}` : null;
}
