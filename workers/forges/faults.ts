import { Fault } from "@/lib/domain/reasons";
import { timeInWords } from "@/lib/domain/schedule/schedule";
import { oneLine } from "@/lib/domain/text";
import type { Site } from "./forge";
import { tokenSetting } from "./site";

export function missingToken(site: Site): Fault {
  return new Fault(
    "setup.forge_token",
    `The runner has no token for ${site.host}; set ${tokenSetting(site)}, then retry.`,
  );
}

export function rateLimited({ host }: Site, until: number): Fault {
  const time = timeInWords(new Date(Math.ceil(until / 60_000) * 60_000).toISOString());
  return new Fault("limit.forge_rate", `${host} is limiting the rate of requests; retry after ${time}.`);
}

export function unreachable({ host }: Site, cause: string): Fault {
  const message = `${host} could not be reached (${oneLine(cause, 200)}); check the network and its address, then retry.`;
  return new Fault("setup.forge_unreachable", message);
}

/** Names an answer that is no success. `body` is the forge's own explanation. */
export function answerFault(site: Site, status: number, body: string): Fault {
  const { host, project, token } = site;
  const detail = body.slice(0, 2000);
  if (status >= 500) return unreachable(site, `it answered ${status}`);
  if (status === 401 && token) {
    const message = `${host} refused the token, which may have expired; replace ${tokenSetting(site)}, then retry.`;
    return new Fault("setup.forge_token", message, detail);
  }
  if ([401, 403, 404, 410].includes(status)) {
    const fix = token
      ? "check that it is there and the token's permissions"
      : `if it is private, set ${tokenSetting(site)}`;
    const message = `${host} answered ${status} for what was asked of ${project}; ${fix}, then retry.`;
    return new Fault("setup.forge_access", message, detail);
  }
  return new Fault(
    "landing.forge_refused",
    `${host} refused the request (${status}); see why below, then retry.`,
    detail,
  );
}
