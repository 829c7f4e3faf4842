import { statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { useDatabase } from "@/lib/store/testing/databases";
import { databaseUrl, dataDir, publicUrl } from "./environment";

useDatabase("sqlite");

test("a new data folder is private, and is known by its real path", () => {
  const parent = dataDir();
  symlinkSync(parent, join(parent, "link"));
  vi.stubEnv("COUNTERSIGN_DATA_DIR", join(parent, "link", "new"));
  expect(dataDir()).toBe(join(parent, "new"));
  expect(statSync(dataDir()).mode & 0o777).toBe(0o700);
});

test("a file cannot be the data folder", () => {
  const file = join(dataDir(), "file");
  writeFileSync(file, "");
  vi.stubEnv("COUNTERSIGN_DATA_DIR", file);
  expect(dataDir).toThrow("choose another with --data-dir");
});

test("another kind of database is refused without repeating its password", () => {
  vi.stubEnv("DATABASE_URL", "mysql://user:hidden@localhost/db");
  expect(databaseUrl).toThrow(/^DATABASE_URL must start with postgresql:\/\/; unset it to use SQLite\.$/);
});

test("the public URL is an origin", () => {
  vi.stubEnv("COUNTERSIGN_PUBLIC_URL", "https://Example.com:443/");
  expect(publicUrl()).toBe("https://example.com");
  for (const bad of ["example.com", "example.com:80", "https://example.com/sub", "ftp://example.com"]) {
    vi.stubEnv("COUNTERSIGN_PUBLIC_URL", bad);
    expect(publicUrl).toThrow(bad);
  }
});
