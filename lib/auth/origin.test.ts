import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { trustedForwarding } from "./origin";

afterEach(() => vi.unstubAllEnvs());

function seen(headers, { peer = "127.0.0.1", bound = "127.0.0.1" } = {}) {
  const trusted = trustedForwarding({ headers, peer, bound });
  return trusted && `${trusted["x-forwarded-proto"]}://${trusted["x-forwarded-host"]} by ${trusted["x-forwarded-for"]}`;
}

test.each(["127.0.0.1:4870", "localhost:4870", "[::1]:9000"])(
  "%s is its own origin, whatever the client claims",
  (host) => {
    const claims = { "x-forwarded-host": "example.net", "x-forwarded-proto": "https", "x-forwarded-for": "192.0.2.1" };
    expect(seen({ host, ...claims })).toBe(`http://${host} by 127.0.0.1`);
  },
);

test("on loopback, every other name is refused", () => {
  const names = fc.tuple(fc.constantFrom("", "localhost.", "127.0.0.1.", "localhost@"), fc.domain());
  fc.assert(
    fc.property(names, (parts) => seen({ host: parts.join("") }) === null),
    { seed: 1 },
  );
  for (const host of [undefined, "", "not a host"]) expect(seen({ host })).toBeNull();
});

test("on every interface, the machine answers to its network name", () => {
  expect(seen({ host: "studio:4870" }, { bound: "0.0.0.0", peer: "192.0.2.1" })).toBe(
    "http://studio:4870 by 192.0.2.1",
  );
});

describe("with a public URL", () => {
  test.each([
    [{ host: "example.com" }, "127.0.0.1", "https://example.com by 127.0.0.1"],
    [{ host: "127.0.0.1:4870", origin: "https://example.com" }, "::1", "https://example.com by ::1"],
    [{ host: "127.0.0.1:4870", "x-forwarded-for": "claimed, 192.0.2.1" }, "::1", "https://example.com by 192.0.2.1"],
    [{ host: "example.com", "x-forwarded-for": "claimed" }, "192.0.2.2", "https://example.com by 192.0.2.2"],
    [{ host: "localhost:4870" }, "127.0.0.1", "http://localhost:4870 by 127.0.0.1"],
    [{ host: "example.net", "x-forwarded-host": "example.com" }, "127.0.0.1", null],
  ])("%j from %s is %s", (headers, peer, expected) => {
    vi.stubEnv("COUNTERSIGN_PUBLIC_URL", "https://example.com");
    expect(seen(headers, { peer })).toBe(expected);
  });
});

describe("behind a proxy on another machine", () => {
  const from = (peer) => seen({ host: "example.com", "x-forwarded-for": "claimed, 192.0.2.1" }, { peer });

  test.each([
    ["172.18.0.3", "192.0.2.1"],
    ["::ffff:10.0.0.5", "192.0.2.1"],
    ["10.0.0.6", "10.0.0.6"],
    ["unknown", "unknown"],
  ])("a request from %s counts as from %s", (peer, client) => {
    vi.stubEnv("COUNTERSIGN_PUBLIC_URL", "https://example.com");
    vi.stubEnv("COUNTERSIGN_TRUSTED_PROXIES", " 10.0.0.5, 172.16.0.0/12 fd00::/8");
    expect(from(peer)).toBe(`https://example.com by ${client}`);
  });

  test.each(["proxy", "10.0.0.0/", "10.0.0.0/40"])("%s is refused by name", (entry) => {
    vi.stubEnv("COUNTERSIGN_PUBLIC_URL", "https://example.com");
    vi.stubEnv("COUNTERSIGN_TRUSTED_PROXIES", entry);
    expect(() => from("10.0.0.5")).toThrow(`holds ${entry};`);
  });
});
