// Calling the functions of bridge.py, which runs in a worker.

const STALL_MS = 60_000;

/**
 * Start Python, and return `call(name, ...args)`, which gives a promise of the answer.
 * After `onFailure(reason)` no promise settles.
 */
export function startPython({ onProgress, onFailure }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = []; // answers come in the order of the calls
  let watchdog;

  function restartWatchdog() {
    clearTimeout(watchdog);
    if (waiting.length) watchdog = setTimeout(() => fail("no answer for a minute"), STALL_MS);
  }

  function fail(reason) {
    clearTimeout(watchdog);
    worker.terminate();
    onFailure(reason);
  }

  worker.onerror = (event) => fail(event.message ?? "the worker did not start");
  worker.onmessage = ({ data }) => {
    if ("failure" in data) return fail(data.failure);
    if ("progress" in data) onProgress(data.progress);
    else waiting.shift()(JSON.parse(data.answer));
    restartWatchdog();
  };

  return (name, ...args) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      worker.postMessage(JSON.stringify([name, args]));
      restartWatchdog();
    });
}
