import { expect, onTestFinished, test, vi } from "vitest";
import { diskFull } from "@/lib/config/disk";
import { Fault } from "@/lib/domain/reasons";
import { jsonBody } from "./body";
import { errorResponse } from "./errors";

const post = (body) => new Request("http://localhost/", { method: "POST", body, duplex: "half" });

test("a body that is absent or not JSON is bad input", async () => {
  expect(await jsonBody(post('{"é":1}'))).toEqual({ é: 1 });
  for (const body of [undefined, "{"]) expect((await jsonBody(post(body)).catch(errorResponse)).status).toBe(400);
});

test("an endless body is refused at the limit", async () => {
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
  const response = await jsonBody(post(endless)).catch(errorResponse);
  expect([response.status, (await response.json()).error.message]).toEqual([413, expect.stringContaining("1 MiB")]);
});

test("an error that the caller did not cause is logged, and nothing of it is shown", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  for (const error of [new Error("/srv/private"), new Fault("setup.data_dir", "/srv/private")]) {
    const response = errorResponse(error);
    expect(response.status).toBe(500);
    expect(await response.text()).not.toContain("private");
    expect(log).toHaveBeenLastCalledWith(error);
  }
});

test("a full disk is named, whichever layer reports it", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  for (const error of [diskFull(), new Error("ENOSPC: no space left on device, write '/srv/private'")]) {
    const response = errorResponse(error);
    expect(response.status).toBe(507);
    expect((await response.json()).error).toEqual({
      code: "setup.disk_full",
      message: expect.stringMatching(/^[^/]+$/),
    });
  }
});
