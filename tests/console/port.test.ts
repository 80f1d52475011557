import { expect, test } from "vitest";
import { served } from "./rig.js";

test("a home's console keeps its port, and so what the browser stored, and a second one takes another", async () => {
  const { server, url, start } = await served();
  const portOf = async (next: ReturnType<typeof start>) => {
    await next.until("\n");
    next.child.kill();
    return new URL((await next.done).stdout).port;
  };
  const { port } = new URL(url);
  expect(await portOf(start(["console"]))).not.toBe(port);
  server.child.kill();
  await server.done;
  expect(await portOf(start(["console"]))).toBe(port);
});
