/** Makes an input for either problem: the number of cases, then the cases, with blank lines between. */
export function writeInput(cases: string[]): string {
  return `${cases.length}\n\n${cases.join('\n')}`;
}
