import fc from "fast-check";
import { expect, test } from "vitest";
import { denialOf, deniedHostsIn } from "./denied-hosts";

const reason = (hosts, code = "baseline.build") => ({ code, message: `The base broke${denialOf(hosts)}; retry.` });

test("every host that a stop names can be read back from it", () => {
  const host = fc.oneof(
    fc.domain(),
    fc.tuple(fc.ipV4(), fc.nat(65_535)).map((parts) => parts.join(":")),
  );
  fc.assert(
    fc.property(fc.uniqueArray(host), (hosts) => void expect(deniedHostsIn(reason(hosts))).toEqual(hosts)),
    { seed: 1 },
  );
});

test("a wildcard, other text and an agent's own words are never offered", () => {
  expect(deniedHostsIn(reason(["*.com", "<b>", "example.com"]))).toEqual(["example.com"]);
  expect(deniedHostsIn(reason(["example.com"], "agent.blocked"))).toEqual([]);
});
