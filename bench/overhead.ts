import { startInstallation } from "@/e2e/testing/installation";
import { addInstantRepository, feature } from "@/e2e/testing/instant-build";
import type { Figure, Options } from "./figures";
import { timePeer, timeTask } from "./timing";

/** A task whose builds answer at once, which leaves what Countersign itself takes. */
export async function overhead(options: Options): Promise<Figure[]> {
  const [small, large] = [await timeWithFiles(50, options), await timeWithFiles(50_000, options)];
  const peer = await timePeer(options, { BUILD: "noop" });
  return [
    { measure: "Overhead at 50 files, ms", value: small, against: peer?.totalMs, timesLess: 10 },
    { measure: "Overhead at 50,000 files, ms", value: large, against: small, atMost: 3 },
  ];
}

async function timeWithFiles(count: number, { runs }: Options): Promise<number> {
  const installation = await startInstallation();
  try {
    const [admin, repository] = [await installation.person(), await addInstantRepository(installation)];
    const files = Array.from({ length: count }, (_, index) => [
      `assets/${Math.floor(index / 50)}/${index}.txt`,
      `${index}\n`,
    ]);
    await repository.commit("Add assets", Object.fromEntries(files));
    const { steps, proposal } = feature("Sum");
    return (await timeTask({ installation, admin, repository }, { coder: steps, proposal }, runs)).totalMs;
  } finally {
    await installation.stop();
  }
}
