/** Starts a Markdown table, and returns the function that prints each row as soon as it is known. */
export function table(title, ...headers) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...headers);
  row(...headers.map(() => "---"));
  return row;
}
