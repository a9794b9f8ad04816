// This is preloaded into a server under test. On SIGUSR2 it collects garbage and prints the size of the heap.
import { setFlagsFromString } from 'node:v8';

// V8 keeps compiling rarely called functions for tens of thousands of matches, and that code would look like a leak.
for (const compiler of ['sparkplug', 'maglev', 'turbofan']) setFlagsFromString(`--no-${compiler}`);
// V8 would also discard the code that ran at start-up, which would hide a leak of the same size.
setFlagsFromString('--no-flush-bytecode');

process.on('SIGUSR2', () => {
  globalThis.gc();
  process.stdout.write(`${process.memoryUsage().heapUsed}\n`);
});
