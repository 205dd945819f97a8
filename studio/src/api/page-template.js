/** The self-contained page without its puzzle, if whoever serves the studio has it. */
export async function pageTemplate() {
  const response = await fetch("page.html");
  return response.ok ? response.text() : null;
}
