// Preloaded into a server under test. It answers a signal with the size of the heap after a collection.
import { setFlagsFromString } from 'node:v8';

// V8 would go on compiling rarely called functions for tens of thousands of matches, and their code is no leak.
for (const compiler of ['sparkplug', 'maglev', 'turbofan']) setFlagsFromString(`--no-${compiler}`);

process.on('SIGUSR2', () => {
  globalThis.gc();
  process.stdout.write(`${process.memoryUsage().heapUsed}\n`);
});
