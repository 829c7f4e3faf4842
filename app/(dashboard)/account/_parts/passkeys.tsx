import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Notice } from "@/app/_ui/notice";
import { currentOrigin } from "@/lib/auth/caller";
import { siteObstacle } from "@/lib/auth/passkeys/site";
import type { Person } from "@/lib/domain/people";
import { listPasskeys } from "@/lib/queries/passkeys";
import { AddPasskey, RemovePasskey } from "./passkey-dialogs";

export async function Passkeys({ person, hasPassword }: { person: Person; hasPassword: boolean }): Promise<ReactNode> {
  const passkeys = await listPasskeys(person.id);
  const obstacle = siteObstacle(await currentOrigin());
  return (
    <section aria-labelledby="passkeys" className="panel space-y-3 p-4">
      <h2 id="passkeys" className="font-semibold">
        Passkeys
      </h2>
      <p className="text-muted">
        A passkey signs you in, and signs your acceptances in repositories that ask for one.
        {passkeys.length > 0 && " If you lose them all, a reset link from an admin removes them."}
      </p>
      {passkeys.length > 0 && (
        <ul className="divide-y rounded-lg border">
          {passkeys.map(({ id, name, createdAt, lastUsedAt }) => (
            <li key={id} className="flex items-center justify-between gap-3 px-3 py-2">
              <div className="min-w-0">
                <p className="font-medium">{name}</p>
                <p className="text-xs/5 text-muted">
                  Added <Ago at={createdAt.toISOString()} /> · {lastUsedAt ? "last used " : "not used yet"}
                  {lastUsedAt && <Ago at={lastUsedAt.toISOString()} />}
                </p>
              </div>
              {!obstacle && <RemovePasskey id={id} name={name} />}
            </li>
          ))}
        </ul>
      )}
      {obstacle ? (
        <Notice tone="neutral">{obstacle}</Notice>
      ) : (
        <AddPasskey isFirst={passkeys.length === 0} hasPassword={hasPassword} />
      )}
    </section>
  );
}
