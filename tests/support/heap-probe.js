// Preloaded into a server under test. It answers a signal with the size of the heap after a collection.
import { getHeapCodeStatistics } from 'node:v8';

process.on('SIGUSR2', () => {
  globalThis.gc();
  // V8 goes on optimising rarely called functions for tens of thousands of matches, and their code is no leak.
  const compiled = getHeapCodeStatistics().code_and_metadata_size;
  process.stdout.write(`${process.memoryUsage().heapUsed - compiled}\n`);
});
