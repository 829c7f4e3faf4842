import { beforeEach, describe, expect, test } from "vitest";
import { createUser } from "@/lib/auth/users";
import type { Caller } from "@/lib/domain/people";
import { settings as resolved } from "@/lib/domain/testing/examples";
import { getRepository, getSetup } from "@/lib/queries/repositories";
import { database } from "@/lib/store/database";
import { openJobs } from "@/lib/store/jobs";
import { loadRepository } from "@/lib/store/repositories";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { recordInspection } from "../runner/record-inspection";
import { recordTrial } from "../runner/record-trial";
import { addRepository, changeRepository, requestBaseline } from "./configure-repository";
import { createTask } from "./create-task";

const OPERATOR = { role: "admin" };
const COMMANDS = { kind: "command", test: ["make", "test"], focused: ["make", "T={filter}"], reports: "*.xml" };
const OFFERS = { files: ["release.jks"], homeInputs: { gradleProperties: [], debugKeystore: false }, remote: null };

describe.each(DATABASES)("on %s", (provider) => {
  useDatabase(provider);
  let admin: Caller;
  const load = async () => loadRepository(await database(), { name: "app" });
  const change = (settings, by = admin) => changeRepository(by, "app", { settings }).then(load);
  const inspected = (repository) =>
    recordInspection(repository, {
      path: "/app",
      targetBranch: "main",
      detected: { ...resolved(), buildLogicPaths: [], tree: "tree", secretFiles: [], offers: OFFERS },
    });

  beforeEach(async () => {
    const fields = { email: "admin@example.com", name: "Admin", role: "admin", password: "a long test password" };
    admin = { ...(await createUser(fields)), via: "session" };
    await addRepository(admin, { name: "app", path: "/app", runner: "one" });
    await inspected(await load());
  });

  test("raw commands are taken from the command line, and from no admin's session", async () => {
    const refusal = { code: "forbidden.command_line" };
    await expect(change({ toolchain: COMMANDS })).rejects.toMatchObject(refusal);
    const addition = { name: "other", path: "/other", settings: { toolchain: COMMANDS } };
    await expect(addRepository(admin, addition)).rejects.toMatchObject(refusal);
    expect((await change({ toolchain: COMMANDS }, OPERATOR)).overrides.toolchain).toEqual(COMMANDS);
    expect((await change({ maxReworks: 1 })).overrides.toolchain).toEqual(COMMANDS);
  });

  test("changing one field of a group leaves the group's other fields as they are", async () => {
    await change({ acceptance: { approvals: 2 }, budget: { task: { cost: 3 } }, agents: { coder: "a" } });
    const { overrides } = await change({ acceptance: { passkey: true }, budget: { task: { turns: 5 } }, agents: {} });
    expect(overrides).toMatchObject({
      acceptance: { approvals: 2, passkey: true },
      budget: { task: { cost: 3, turns: 5 } },
    });
    expect(overrides.agents).toEqual({});
  });

  test("pausing starts no inspection and hides no problem, while a new host does both", async () => {
    await recordInspection(await load(), { problem: { code: "setup.git", message: "Broken." } });
    const jobs = (await openJobs()).length;
    expect(await change({ paused: true })).toMatchObject({
      overrides: { paused: true },
      problem: { code: "setup.git" },
    });
    expect(await openJobs()).toHaveLength(jobs);
    expect((await change({ dependencyHosts: ["maven.example.com"] })).problem).toBeNull();
    expect(await openJobs()).toHaveLength(jobs + 1);
  });

  test("another build folder is detected afresh, and an inspection of the old one is not recorded", async () => {
    const before = await change({ toolchain: { kind: "gradle", test: ["slowTest"] } });
    expect(before.detected).not.toBeNull();
    await change({ toolchain: { kind: "gradle", folder: "android", test: ["test"] } });
    expect(await inspected(before)).toBeNull();
    expect((await load()).detected).toBeNull();
  });

  test("a baseline that was overtaken by a later request records nothing", async () => {
    await requestBaseline(admin, "app");
    const { id, trial } = await load();
    await requestBaseline(admin, "app");
    await recordTrial(id, { id: trial.id, state: "running" });
    expect((await load()).trial.state).toBe("waiting");
  });

  test("a repository moves to another runner only while it has no open task", async () => {
    await changeRepository(admin, "app", { runner: "two", settings: {} });
    expect(await load()).toMatchObject({ runner: "two", detected: null });
    await createTask(admin, { repo: "app", request: "Fix it." });
    await expect(changeRepository(admin, "app", { runner: "one" })).rejects.toThrow("open work on the runner two");
  });

  test("the names of ignored files are for the admin's page alone", async () => {
    expect((await getSetup("app")).offers).toEqual(OFFERS);
    expect(JSON.stringify(await getRepository("app"))).not.toContain("release.jks");
  });
});
