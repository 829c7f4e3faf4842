import { afterEach, expect, test, vi } from "vitest";
import { readMailConfig } from "./mail";

afterEach(() => vi.unstubAllEnvs());

function read(url: string, from = "countersign@example.com") {
  vi.stubEnv("COUNTERSIGN_SMTP_URL", url);
  vi.stubEnv("COUNTERSIGN_MAIL_FROM", from);
  return readMailConfig()?.server;
}

test("a password goes to another machine only over TLS", () => {
  const auth = { user: "a@example.com", pass: "p/w" };
  expect(read("smtp://a%40example.com:p%2Fw@mail.example.com")).toMatchObject({ port: 587, requireTLS: true, auth });
  expect(read("smtps://mail.example.com")).toMatchObject({ port: 465, secure: true });
  expect(read("smtp://user:word@[::1]:25")).toMatchObject({ host: "::1", port: 25, requireTLS: false });
  expect(read("")).toBeUndefined();
});

test("a wrong variable is named, and its value is not repeated", () => {
  for (const url of [
    "mail.example.com:25",
    "https://u:hidden@example.com",
    "smtp://u:hidden%@h",
    "smtp://u:1/hidden@h",
  ]) {
    expect(() => read(url)).toThrow(/^COUNTERSIGN_SMTP_URL(?!.*hidden)/);
  }
  expect(() => read("smtp://mail.example.com", "")).toThrow("COUNTERSIGN_MAIL_FROM");
});
