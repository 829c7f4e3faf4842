// Run where the temporary folder is a small disk of its own. Prints what it saw, as JSON.
import { closeSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { startInstallation } from "./installation";
import { addInstantRepository, feature } from "./instant-build";
import { withDatabase } from "./stored";
import { startCoding, tell } from "./stories";

const installation = await startInstallation();
const filler = join(installation.root, "filler");
try {
  const [admin, repo] = await Promise.all([installation.person(), addInstantRepository(installation)]);
  const { steps, proposal } = feature("Full");
  const coder = [{ steps: [{ write: "src/kept.txt", text: "Kept." }, { say: "Begun." }, { flood: 2000 }] }, { steps }];
  const id = await tell(installation, admin, repo.name, { proposal, coder });
  await startCoding(admin, id);
  await admin.heard(id, /Begun\./);

  fill();
  const { state, reason, actions } = await admin.settled(id);
  await installation.restart("SIGKILL");
  const afterRestart = (await admin.call(`/tasks/${id}`)).state;
  rmSync(filler);

  await admin.act(id, "retry");
  const end = (await admin.decide(id, "acceptance")).state;
  const kept = await repo.git("show", "main:src/kept.txt");
  const [integrity] = await withDatabase(installation, (db) => db.$queryRaw`PRAGMA integrity_check`);
  console.log(JSON.stringify({ state, code: reason?.code, actions, afterRestart, end, kept, ...integrity }));
} finally {
  console.error(installation.output());
  await installation.stop();
}

function fill() {
  const file = openSync(filler, "a");
  try {
    for (;;) writeSync(file, Buffer.alloc(2 ** 20));
  } catch (error) {
    if (error.code !== "ENOSPC") throw error;
  } finally {
    closeSync(file);
  }
}
