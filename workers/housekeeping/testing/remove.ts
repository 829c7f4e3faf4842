import { remove } from "@/workers/toolchains/files";

await remove(process.argv[2]);
