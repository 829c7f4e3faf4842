// Another process, for the bell's test. It must end by itself, as a short command does.
import { transaction } from "../database";

await transaction(async () => {});
