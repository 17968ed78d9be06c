// The page's line to the worker. Answers come back in the order of the questions.

const STALL_MS = 60_000;

export function startEngine({ onProgress, onFailure }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = [];
  let watchdog;

  function watch() {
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
    watch();
  };

  return (method, args = [], looks = []) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      worker.postMessage(JSON.stringify([method, args, looks]));
      watch();
    });
}
