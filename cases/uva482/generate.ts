// generate SEED SIZE: prints one to four cases, with SIZE values in all.
import { writeInput } from '../input';
import { Random } from '../random';
import { randomCase } from './inputs';

const [seed, size] = process.argv.slice(2).map(Number);
const random = new Random(seed);

const cases: string[] = [];
for (let left = size; left > 0; ) {
  const values = cases.length === 3 ? left : random.between(1, left);
  cases.push(randomCase(random, values));
  left -= values;
}
process.stdout.write(writeInput(cases));
