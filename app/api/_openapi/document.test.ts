import { expect, test } from "vitest";
import { allRoutes } from "@/e2e/testing/routes";
import { openApi } from "./document";

test("the reference names every route in the app folder, and no other; add a new one to routes/", () => {
  const described = Object.entries(openApi().paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} /api/v1${path.replace(/\{(\w+)\}/g, "[$1]")}`),
  );
  const served = allRoutes().filter((route) => route.includes(" /api/v1/") && !route.includes("[...unknown]"));
  expect(described.sort()).toEqual(served.sort());
});

test("every reference leads to a schema, and every operation has its own ID", () => {
  const document = openApi();
  const text = JSON.stringify(document);
  const schemas = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect([...new Set(text.match(/(?<="\$ref":")[^"]+/g))].sort()).toEqual(schemas.sort());
  expect(text).not.toContain("\\p{");
  const ids = text.match(/"operationId":"\w+"/g);
  expect(new Set(ids).size).toBe(ids.length);
});
