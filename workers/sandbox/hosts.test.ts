import fc from "fast-check";
import { expect, test } from "vitest";
import { allowsHost, hostEntry } from "./hosts";

test.each([
  ["example.com", "EXAMPLE.com", 443, true],
  ["example.com", "example.com", 22, false],
  ["example.com", "a.example.com", 443, false],
  ["*.example.com", "a.example.com", 80, true],
  ["*.example.com", "badexample.com", 80, false],
  ["localhost:81", "localhost", 80, false],
  ["*", "example.com", 8081, true],
  ["*", "192.0.2.1", 80, false],
  ["*", "0xc0000201", 80, false],
  ["*", "2001:db8::1", 80, false],
])("%s allows %s on port %i: %s", (entry, host, port, allowed) =>
  expect(allowsHost([entry], host, port)).toBe(allowed),
);

test("the entry that is recorded for a connection allows that connection", () => {
  const port = fc.oneof(fc.constantFrom(80, 443), fc.integer({ min: 1, max: 65535 }));
  fc.assert(
    fc.property(fc.domain(), port, (host, at) => allowsHost([hostEntry(host, at)], host, at)),
    { seed: 1 },
  );
});
