import { afterEach, expect, test, vi } from "vitest";
import { checkSandbox } from "./check";
import { namespaceFix } from "./remedies";
import { scratch } from "./testing/scratch";

afterEach(() => vi.unstubAllEnvs());

test("missing tools and a refusing bubblewrap are named, until a sandbox has worked", async () => {
  const required = { mode: "required", hidden: [] };
  const { PATH } = process.env;
  vi.stubEnv("PATH", scratch({ rg: "#!/bin/sh" }));
  await checkSandbox({ mode: "off", hidden: [] });
  await expect(checkSandbox(required)).rejects.toThrow("run: sudo apt-get install -y bubblewrap socat");

  vi.stubEnv("PATH", `${scratch({ bwrap: "#!/bin/sh\necho no namespace >&2; exit 1" })}:${PATH}`);
  await expect(checkSandbox(required)).rejects.toMatchObject({ code: "setup.sandbox", detail: "no namespace\n" });

  vi.stubEnv("PATH", PATH);
  await checkSandbox(required);
  vi.stubEnv("PATH", "");
  await checkSandbox(required);
});

test("Ubuntu's AppArmor restriction comes with the line that lifts it", async () => {
  expect(await namespaceFix(async () => "1\n")).toContain(
    "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0",
  );
});
