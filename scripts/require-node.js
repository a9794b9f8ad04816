// Plain JavaScript with no imports, so that any Node can run it and say what is wrong.
const NEEDED = 26;

if (parseInt(process.versions.node) < NEEDED) {
  console.error(`Lanternfall needs Node ${NEEDED} or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}
