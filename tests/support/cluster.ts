import { requires } from './requires.ts';
import { Cluster } from './topology.ts';

export { OPERATOR_TOKEN } from './topology.ts';

/** A suite with one cluster. */
export function inCluster(title, options, define) {
  requires(
    'initdb',
    'redis-server',
    'nginx',
  )(title, () => {
    const cluster = new Cluster();
    beforeAll(() => cluster.start(options));
    afterAll(() => cluster.stop());
    define(cluster);
  });
}
