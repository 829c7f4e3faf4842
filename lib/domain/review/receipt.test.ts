import { expect, test } from "vitest";
import { receiptGaps, withoutNarrative } from "./receipt";

const receipt = (summary, evidence = []) => ({ summary, evidence, residualRisks: [] });

test("a receipt needs a summary, and a read task's needs its report", () => {
  expect(receiptGaps(receipt(" \n"), true)).toHaveLength(2);
  expect(receiptGaps(receipt("Done."), false)).toEqual([]);
});

test("a quotation of the coder is taken out of a comment, however it is wrapped, and the rest stays", () => {
  const receipts = [receipt("I rewrote the parser so that nothing can overflow. Trust me.", ["ZEBRA-4711"])];
  const cleaned = withoutNarrative(
    'It says:\n> so that Nothing\n> can overflow\nand "zebra 4711". Check the parser.',
    receipts,
  );
  expect(cleaned).not.toMatch(/overflow|zebra|4711/i);
  expect(cleaned).toMatch(/^It says:.*withheld.*Check the parser\.$/s);
});

test("a quotation is found in text that has no spaces", () => {
  expect(withoutNarrative("他说先乘后除不会溢出，请核实", [receipt("我改成了先乘后除不会溢出")])).toMatch(
    /^他说\[.*\]，请核实$/,
  );
});
