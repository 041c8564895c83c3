// The command line of a corpus runner.
import { parseArgs } from 'node:util';

/** Takes a corpus and each option that the usage names. Without a corpus, prints it and exits. */
export function readUsage(usage) {
  const { values: options, positionals: [corpus] } = parseArgs({
    allowPositionals: true,
    options: Object.fromEntries(
      [...usage.matchAll(/--(\w+)/g)].map(([, name]) => [name, { type: 'string' }])),
  });
  if (!corpus) {
    console.error(usage);
    process.exit(2);
  }
  return { options, corpus };
}
