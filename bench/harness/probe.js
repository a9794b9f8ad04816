// A measured server loads this with --import. It answers the Meter's queries on standard input, and is otherwise idle.
import { subscribe } from 'node:diagnostics_channel';
import { Session } from 'node:inspector/promises';
import { createInterface } from 'node:readline';
import { isMainThread } from 'node:worker_threads';

async function answerQuestions() {
  const sockets = new Set();
  const inspector = new Session();
  function forget() {
    sockets.delete(this);
  }
  subscribe('net.server.socket', ({ socket }) => sockets.add(socket.on('close', forget)));

  const answers = {
    usage() {
      const { user, system } = process.cpuUsage();
      let bytes = 0;
      for (const socket of sockets) bytes += socket.bytesWritten;
      return { cpuUs: user + system, bytes };
    },
    memory() {
      // The second collection frees the objects that the first one's finalizers released.
      globalThis.gc();
      globalThis.gc();
      return process.memoryUsage();
    },
    async startProfile() {
      inspector.connect();
      await inspector.post('Profiler.enable');
      return inspector.post('Profiler.start');
    },
    async stopProfile() {
      const { profile } = await inspector.post('Profiler.stop');
      inspector.disconnect();
      return profile;
    },
  };
  for await (const question of createInterface(process.stdin))
    process.stdout.write(`${JSON.stringify(await answers[question]())}\n`);
  // Standard input has closed, so the benchmark has exited.
  process.exit();
}

if (isMainThread) void answerQuestions();
