// adb's clients know no proxy, and dial loopback. While a command runs, this carries them through the sandbox's proxy.
import { spawn } from "node:child_process";
import { request } from "node:http";
import { createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";

const port = Number(process.env.ANDROID_ADB_SERVER_PORT);
const proxy = new URL(process.env.HTTP_PROXY ?? "");
const [file = "", ...args] = process.argv.slice(2);

createServer({ allowHalfOpen: true }, carry).listen(port, "127.0.0.1", () => {
  spawn(file, args, { stdio: "inherit" }).once("exit", (code) => process.exit(code ?? 128));
});

function carry(client: Socket): void {
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  const headers = { "proxy-authorization": `Basic ${login}` };
  client.on("error", () => {});
  request({ host: "127.0.0.1", port: proxy.port, method: "CONNECT", path: `localhost:${port}`, headers })
    .once("error", () => client.destroy())
    .once("connect", ({ statusCode }, server, head) => {
      if (statusCode !== 200) return void client.destroy();
      client.write(head);
      pipeline(client, server, () => {});
      pipeline(server, client, () => {});
    })
    .end();
}
