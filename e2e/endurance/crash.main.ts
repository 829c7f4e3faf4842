// `npm run crash [-- SEED]`
import { crashTest, PLACES } from "./crash";
import { PLOTS } from "./plots";

const seed = Number(process.argv[2] ?? 1);
const options = { seed, kills: 210, plots: PLOTS, atOnce: 4, places: PLACES, print: console.log };
const { coverage, ...totals } = await crashTest(options);
console.log("\nKills, by where the database had a task just afterwards. One kill can find several tasks.");
console.table(coverage);
console.log(`Passed, with seed ${seed}.`, totals);
