const fc = require("fast-check");

jest.mock("../../src/worker/script", () => ({ workerScript: async () => "worker.js" }));

const { WorkerQueue } = require("../../src/worker/queue");

let workers;

/** Answers only when told to. A job's result is what the slots hold by then. */
globalThis.Worker = class {
  inbox = [];
  slots = [];
  isEnded = false;

  constructor() {
    workers.push(this);
  }

  postMessage(message) {
    this.inbox.push(message);
  }

  terminate() {
    this.isEnded = true;
  }

  answer() {
    const { pieces, job } = this.inbox.shift();
    for (const { slot, start, rows } of pieces) this.slots[slot] = start ? this.slots[slot].concat(rows) : rows;
    const result = job && (job.kind === "formula" ? this.slots.splice(0) : [...this.slots]);
    this.onmessage({ data: { kind: "done", result } });
  }
};

const settle = () => new Promise((resolve) => setImmediate(resolve));
const FORMULA = { kind: "formula", name: "SANOVA" };
const SHEET = { kind: "sheet", name: "preview" };
const rowsOf = (value, length = 1) => new Array(length).fill([value]);

async function answerAll() {
  for (await settle(); workers.at(-1)?.inbox.length && !workers.at(-1).isEnded; await settle()) workers.at(-1).answer();
}

function start(queue, rows, job = FORMULA) {
  const controller = new AbortController();
  const result = queue.run(job, [rows], { signal: controller.signal }).catch((reason) => reason);
  return { result, cancel: () => controller.abort("cancelled") };
}

beforeEach(() => void (workers = []));

test("small formulas are all sent before the first is answered", async () => {
  const queue = new WorkerQueue();
  const jobs = [1, 2, 3].map((value) => start(queue, rowsOf(value)));
  await settle();
  expect(workers.map(({ inbox }) => inbox.length)).toEqual([3]);
  await answerAll();
  expect(await Promise.all(jobs.map(({ result }) => result))).toEqual([[[[1]]], [[[2]]], [[[3]]]]);
});

test("cancelling a waiting formula leaves the running one alone, and the cancelled one never runs to its end", async () => {
  const queue = new WorkerQueue();
  const [first, second, third] = [1, 2, 3].map((value) => start(queue, rowsOf(value)));
  await settle();
  second.cancel();
  expect(await second.result).toBe("cancelled");
  expect(workers[0].isEnded).toBe(false);
  await answerAll();
  expect([await first.result, await third.result]).toEqual([[[[1]]], [[[3]]]]);
  expect(workers.map(({ isEnded, inbox }) => [isEnded, inbox.length])).toEqual([
    [true, 2],
    [false, 0],
  ]);
});

test("a worker that fails before it has a job is replaced", async () => {
  const queue = new WorkerQueue();
  queue.prepare();
  await settle();
  workers[0].onerror({});
  const { result } = start(queue, rowsOf(1));
  await answerAll();
  expect(await result).toEqual([[[1]]]);
});

test("a grid is sent once, and again only to a new worker", async () => {
  const queue = new WorkerQueue();
  const grid = rowsOf(1);
  start(queue, grid, SHEET);
  await answerAll();
  const cancelled = start(queue, grid, SHEET);
  await settle();
  expect(workers[0].inbox).toEqual([{ pieces: [], job: SHEET }]);
  cancelled.cancel();
  const { result } = start(queue, grid, SHEET);
  await answerAll();
  expect(await result).toEqual([grid]);
});

test("in any order of starts, answers and cancellations, each job that is not cancelled gets its own rows, whole", async () => {
  const step = fc.oneof(
    fc.record({ length: fc.constantFrom(1, 1, 45_000) }),
    fc.record({ cancel: fc.nat(7) }),
    fc.constant({ answer: true }),
  );
  const property = fc.asyncProperty(fc.array(fc.tuple(step, fc.boolean()), { size: "medium" }), async (steps) => {
    workers = [];
    const queue = new WorkerQueue();
    const jobs = [];
    for (const [{ length, cancel, answer }, waits] of steps) {
      const worker = workers.at(-1);
      if (length) jobs.push({ length, ...start(queue, rowsOf(jobs.length, length)) });
      else if (answer && worker?.inbox.length && !worker.isEnded) worker.answer();
      else if (jobs[cancel]) Object.assign(jobs[cancel], { mayBeCancelled: true }).cancel();
      if (waits) await settle();
    }
    await answerAll();
    for (const [value, { length, result, mayBeCancelled }] of jobs.entries()) {
      const found = await result;
      if (mayBeCancelled && found === "cancelled") continue;
      expect([found[0].length, found[0].every(([own]) => own === value)]).toEqual([length, true]);
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 100 });
});
