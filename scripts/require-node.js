// This is plain JavaScript with no imports, so that an old version of Node can still run it and print the error.
const NEEDED = 26;

if (parseInt(process.versions.node) < NEEDED) {
  console.error(`Lanternfall needs Node ${NEEDED} or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}
