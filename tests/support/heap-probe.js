// Preloaded into a server under test. It answers a signal with the size of the heap after a collection.
process.on('SIGUSR2', () => {
  globalThis.gc();
  process.stdout.write(`${process.memoryUsage().heapUsed}\n`);
});
