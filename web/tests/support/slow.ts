import type { App } from "./app";

interface Held {
  deliver?: () => void;
}

/** Runs in the page. It ignores aborts, as does an answer that is already on its way. */
function intercept([route, marker]: readonly [string, string]): Held {
  const held: Held = {};
  let caught = false;
  const catches = (url: string, body: unknown) => {
    if (caught || !url.includes(`v1/${route}`) || !String(body).includes(marker)) return false;
    caught = true;
    return true;
  };

  const send = fetch;
  window.fetch = async (url, init) => {
    if (!catches(String(url), init?.body)) return send(url, init);
    const response = await send(url, { ...init, signal: null });
    const body = await response.text();
    await new Promise<void>((deliver) => Object.assign(held, { deliver }));
    return Object.assign(response, { text: async () => body });
  };

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (this: Worker, message) {
    const hear = this.onmessage;
    if (catches(message.call.url, message.call.body)) {
      this.terminate = () => {};
      this.onmessage = (event) => Object.assign(held, { deliver: () => hear?.call(this, event) });
    }
    post.call(this, message);
  };
  return held;
}

/** Holds back the answer to the call that `ask` causes, and returns a function that delivers it. */
export async function holdAnswer(app: App, route: string, marker: string, ask: () => Promise<unknown>) {
  const held = await app.page.evaluateHandle(intercept, [route, marker] as const);
  await ask();
  await app.page.waitForFunction(({ deliver }) => !!deliver, held);
  return async () => {
    await held.evaluate(({ deliver }) => deliver?.());
    await app.painted();
  };
}
