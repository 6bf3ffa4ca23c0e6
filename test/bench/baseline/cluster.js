// app.js in a process for each core. A file of its own, so that the primary does not load Bolt.
const cluster = require('node:cluster');
const { once } = require('node:events');
const { availableParallelism } = require('node:os');

async function main() {
  cluster.setupPrimary({ exec: require.resolve('./app.js') });
  cluster.on('exit', () => process.exit(1));
  process.on('SIGTERM', () => process.exit(0)); // the workers follow
  let address;
  // One at a time, or they would race to create the table.
  for (let i = 0; i < availableParallelism(); i += 1) {
    [address] = await once(cluster.fork(), 'listening');
  }
  console.error(`listening on 127.0.0.1:${address.port}`);
}

main();
