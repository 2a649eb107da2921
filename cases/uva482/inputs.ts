import type { Random } from '../random';

/** A case with shuffled indices and values of about seven characters. */
export function randomCase(random: Random, size: number): string {
  const indices = random.shuffle(Array.from({ length: size }, (_, i) => i + 1));
  const values = indices.map(() => random.between(-999_999, 999_999) / 1000);
  return `${indices.join(' ')}\n${values.join(' ')}\n`;
}
