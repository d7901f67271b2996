// The limits that the static site sets on its Workers.

import assert from "node:assert/strict";
import type { App } from "./support/app";
import type { Flow } from "./support/browser";
import { becomes } from "./support/expect";

/** Opens the Dice page, where each roll then keeps its Worker busy until it is let go. */
async function slowRolls(app: App) {
  await app.open("#/dice?v=1&e=d1");
  await app.says("What it means");
  await app.says("exact mean 1");
  const started = await app.page.evaluateHandle(() => {
    const rolls: (() => void)[] = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, message) {
      const send = () => post.call(this, message);
      if (message.call.url.endsWith("/roll")) rolls.push(send);
      else send();
    };
    return rolls;
  });
  return {
    ask: () => app.field("Dice notation").press("Enter"),
    started: () => started.evaluate((rolls) => rolls.length),
    letGo: (turn: number) => started.evaluate((rolls, turn) => rolls[turn]?.(), turn),
    landed: () => app.page.locator(".history li").count(),
  };
}

export function workerFlows(flow: Flow): void {
  flow("Workers: two calculations run at once, and a third waits for one of them", async (app) => {
    const rolls = await slowRolls(app);
    for (let i = 0; i < 3; i++) await rolls.ask();
    await app.painted();
    assert.equal(await rolls.started(), 2);
    await rolls.letGo(1);
    await becomes(rolls.started, 3);
    await rolls.letGo(2);
    await becomes(rolls.landed, 2); // while the first is still at work
    await rolls.letGo(0);
    await becomes(rolls.landed, 3);
  });

  flow("Workers: one is ended after 15 s, and another takes its place", async (app) => {
    await app.page.clock.install();
    const rolls = await slowRolls(app);
    await app.page.clock.pauseAt(Date.now() + 3_600_000);
    const lasting = async (turn: number, milliseconds: number) => {
      await rolls.ask();
      await becomes(rolls.started, turn + 1);
      await app.page.clock.runFor(milliseconds);
      await rolls.letGo(turn);
    };
    await lasting(0, 14_999);
    await becomes(rolls.landed, 1);
    await lasting(1, 15_000);
    await app.warns("time limit of 15 s");
    await lasting(2, 0);
    await becomes(rolls.landed, 2);
  });
}
